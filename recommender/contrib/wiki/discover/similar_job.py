"""Finds each public group's most similar public groups."""

from array import array
from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np

from jobrunner.runs import Progress
from recommender import clustering
from recommender.contrib.wiki.discover.models import SimilarGroup
from recommender.contrib.wiki.tables import replace_all
from recommender.engine import arrays, minhash
from recommender.engine.arrays import Matrix
from recommender.sources import ROWS_AT_ONCE
from wiki.models import Group, Membership

KEPT_PER_GROUP = 10


def run(progress: Progress) -> None:
    progress.begin("Reading memberships")
    pks, subscribers, users = _memberships()
    clusters = clustering.cluster(progress, subscribers, users)
    alike = minhash.similar(clusters, KEPT_PER_GROUP)
    columns = pks[arrays.rows_of(alike)], pks[alike.indices], alike.data.astype(float).round(3)
    found = zip(*(column.tolist() for column in columns), strict=True)
    progress.counts["groups"] = replace_all(SimilarGroup, ("group_id", "other_id", "score"), found)


def _memberships() -> tuple[np.ndarray, Matrix, np.ndarray]:
    """The groups' keys, groups by users, and the users' fingerprints."""
    memberships = Membership.objects.active().filter(group__in=Group.objects.public())
    numbers: dict[Any, int] = defaultdict(count().__next__)
    groups, users = array("q"), array("i")
    for group, user in memberships.values_list("group", "user").iterator(ROWS_AT_ONCE):
        groups.append(group)
        users.append(numbers[user])
    pks = np.unique(groups)
    subscribers = arrays.matrix(1, pks.searchsorted(groups), np.asarray(users), (len(pks), len(numbers)))
    return pks, subscribers, minhash.fingerprints(map(str, numbers))
