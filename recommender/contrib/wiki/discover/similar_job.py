"""Finds each public group's most similar public groups."""

from array import array

import numpy as np

from jobrunner.runs import Progress
from recommender import clustering
from recommender.contrib.wiki.discover.models import SimilarGroup
from recommender.contrib.wiki.tables import replace_all
from recommender.engine import arrays, minhash
from recommender.engine.keys import Keys
from recommender.sources import ROWS_AT_ONCE
from wiki.models import Group, Membership

KEPT_PER_GROUP = 10


def run(progress: Progress) -> None:
    progress.begin("Reading memberships")
    memberships = Membership.objects.active().filter(group__in=Group.objects.public())
    users, pairs = Keys(), array("q")
    for group, user in memberships.values_list("group", "user").iterator(ROWS_AT_ONCE):
        pairs.extend((group, users[str(user)]))
    pks, rows = np.unique(pairs[::2], return_inverse=True)
    subscribers = arrays.matrix(1, rows, np.asarray(pairs)[1::2], (len(pks), len(users)))
    clusters = clustering.cluster(progress, subscribers, minhash.fingerprints(users))
    alike = minhash.similar(clusters, KEPT_PER_GROUP)
    columns = pks[arrays.rows_of(alike)], pks[alike.indices], alike.data.astype(float).round(3)
    found = zip(*(column.tolist() for column in columns), strict=True)
    progress.counts["groups"] = replace_all(SimilarGroup, ("group_id", "other_id", "score"), found)
