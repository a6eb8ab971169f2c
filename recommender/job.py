"""The recommendation job: embed every text, then write each member's lists."""

import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from django.conf import settings

from jobrunner.runs import Progress
from recommender import snapshot
from recommender.engine import hash2vec, ranking, text
from recommender.models import Build, PickList
from recommender.registry import Kind, kinds
from recommender.snapshot import Snapshot

LIST_LENGTH = 20
BATCH = 500


def run(progress: Progress) -> None:
    build, users = Build.objects.create(), snapshot.load_users()
    progress.begin("Reading")
    sites = {kind: site for kind in kinds.values() if (site := snapshot.load(kind, users)).documents}
    progress.begin("Embedding")
    arrays = _embed(sites) if sites else {}
    progress.begin("Ranking", len(sites))
    for kind, site in sites.items():
        lists = _lists(kind, site, list(users), arrays, build)
        while batch := list(itertools.islice(lists, BATCH)):
            progress.counts["lists"] += len(PickList.objects.bulk_create(batch))
        progress.counts[f"{kind.name}s"] = len(site.documents)
        progress.done += 1
    _publish(build, arrays)


def _embed(sites: dict[Kind, Snapshot]) -> dict[str, np.ndarray]:
    """Term, item and user vectors. All kinds share one space, so a scope is the sum of what is in it."""
    corpus = text.tokenise(f"{d.title}\n{d.text}" for site in sites.values() for d in site.documents)
    embeddings = hash2vec.embed(corpus)
    ends = np.cumsum([len(site.documents) for site in sites.values()])
    items = dict(zip(sites, np.split(embeddings.items, ends[:-1]), strict=True))
    taste = sum(site.seen @ items[kind] for kind, site in sites.items())
    arrays = {"vocabulary": np.array("\n".join(corpus.vocabulary)), "terms": embeddings.terms}
    for kind, site in sites.items():
        if kind.is_scope:
            everything = enumerate(d.scope for other in sites.values() for d in other.documents)
            columns = snapshot.index(range(corpus.items))
            contents = snapshot.incidence(((s, n) for n, s in everything), snapshot.index(site.scopes), columns)
            items[kind] = hash2vec.unit(contents @ embeddings.items)
        arrays[f"{kind.name}_items"] = items[kind]
        own = ranking.user_vectors(site.seen, items[kind])
        arrays[f"{kind.name}_users"] = hash2vec.unit(own + 0.2 * hash2vec.unit(np.asarray(taste)))
    return arrays


def _lists(kind: Kind, site: Snapshot, users: list[str], arrays: dict, build: Build) -> Iterator[PickList]:
    everything = np.arange(len(site.documents))
    in_scope = np.split(np.argsort(site.scope, kind="stable"), np.cumsum(np.bincount(site.scope))[:-1])

    def pick_list(user: str | None, scope: str, score: np.ndarray, among: np.ndarray) -> PickList:
        item_ids = [str(site.documents[item].pk) for item in ranking.best(score, among, LIST_LENGTH)]
        return PickList(user_id=user, kind=kind.name, scope=scope, version=build.pk, item_ids=item_ids)

    popular = ranking.popularity(site.seen)
    yield pick_list(None, "", popular, everything[site.audience.public[site.scope]])
    if not kind.is_scope:
        yield from (pick_list(None, name, popular, among) for name, among in zip(site.scopes, in_scope, strict=True))
    vectors = arrays[f"{kind.name}_users"], arrays[f"{kind.name}_items"]
    members = site.audience.members
    for user, score in ranking.scores(*vectors, site.seen, site.scope, site.audience):
        yield pick_list(users[user], "", score, everything)
        for scope in [] if kind.is_scope else members.indices[members.indptr[user] : members.indptr[user + 1]]:
            yield pick_list(users[user], site.scopes[scope], score, in_scope[scope])


def _publish(build: Build, arrays: dict[str, np.ndarray]) -> None:
    """Readers move to the new files and lists in one update; only then do the old ones go."""
    folder = Path(settings.WAYPOST_DATA, "recommender", str(build.pk))
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / name, array)
    Build.objects.filter(pk=build.pk).update(complete=True)
    while old := list(PickList.objects.filter(version__lt=build.pk).values_list("pk", flat=True)[:BATCH]):
        PickList.objects.filter(pk__in=old).delete()
    Build.objects.filter(pk__lt=build.pk).delete()
    for other in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(other)
