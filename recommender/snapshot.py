"""Every kind's engine, and how far into the database it has read."""

import itertools
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from django.conf import settings
from django.db.models import Max

from jobrunner.runs import Progress
from recommender import conf, sources, tastes
from recommender.engine.hash2vec import MOST_TEXTS
from recommender.engine.methods import METHODS
from recommender.engine.records import Reason, Request
from recommender.engine.scopes import Digest, ScopeSite
from recommender.engine.site import Site
from recommender.experiments.models import Experiment
from recommender.lists import KeyedList
from recommender.models import SHORTLIST, Change, Impression, ListKey, method_for
from recommender.registry import Kind, kinds

LIST_LENGTH = 18
SCOPE_LIST_LENGTH = 60  # A scope's own page shows many of its items, and those are not offered beside it.
FITTING = 3  # Picks for a member's subject that follow their list, in case it has none.
DORMANT_SECONDS = 3 * 86400
# On a dormant site, "now" and "new" would be untrue.
WHEN_DORMANT = {Reason.TRENDING: Reason.WAS_TRENDING, Reason.FRESH: Reason.NEWEST}


def latest(model: type[Impression | Change]) -> int:
    return model.objects.aggregate(latest=Max("pk"))["latest"] or 0


def recipe() -> tuple:
    """A snapshot made to another recipe must be rebuilt."""
    return conf.method(), settings.LANGUAGE_CODE, sorted(kinds)


@dataclass
class Snapshot:
    recipe: tuple
    last_impression: int
    last_change: int
    method: str
    sites: dict[str, Site] = field(default_factory=dict)  # A kind with no items has none.
    folded_in: int = 0  # Items that came or changed after the rebuild.
    unfollowed: set[str] = field(default_factory=set)  # Users whose latest doings the scopes have yet to take over.
    experiment: Experiment | None = None
    rivals: dict[str, "Snapshot"] = field(default_factory=dict)  # For the experiment's other methods.

    @classmethod
    def build(cls, progress: Progress, incumbents: dict, experiment: Experiment | None = None) -> Self:
        snapshot = cls._of_method(progress, incumbents, conf.method())
        snapshot.experiment = experiment
        for method in experiment.methods if experiment else ():
            if method != snapshot.method:
                snapshot.rivals[method] = cls._of_method(progress, {}, method)
        return snapshot

    @classmethod
    def _of_method(cls, progress: Progress, incumbents: dict, method: str) -> Self:
        snapshot, digest = cls(recipe(), latest(Impression), latest(Change), method), Digest()
        impressions = Impression.objects.interest().filter(pk__lte=snapshot.last_impression)
        progress.begin("Learning words")
        texts = [
            text for kind in kinds.values() if not kind.is_scope for text in sources.sample_texts(kind, MOST_TEXTS)
        ]
        hash2vec = METHODS[method].text.fit(texts or [""], settings.LANGUAGE_CODE)
        del texts
        for kind in sorted(kinds.values(), key=lambda kind: kind.is_scope):
            progress.begin(f"Learning {kind.name}s")
            documents = sources.documents(kind)
            if not (first := next(documents, None)):
                continue
            documents, access = itertools.chain([first], documents), sources.access(kind)
            options = kind.pace, method, settings.LANGUAGE_CODE, hash2vec
            site: Site
            if kind.is_scope:
                site = ScopeSite(map(digest.describe, documents), *options)
                site.follow(snapshot._contents(), access.members, users=None)
                forum = next((other for other in snapshot._contents() if other.pace == "forum"), None)
                if forum and METHODS[method].follows_paper:
                    site.sum_items_of(forum)
            else:
                site = Site(digest.reading(documents), *options)
                site.record(sources.events(kind, impressions))
            site.fit(access, incumbents.get(kind.name))
            snapshot.sites[kind.name] = site
            progress.counts[f"{kind.name}s"] = len(site.items)
        for site in snapshot.sites.values():
            others = snapshot.sites.items()
            site.siblings = {name: other for name, other in others if other is not site and not kinds[name].is_scope}
        return snapshot

    def catch_up(self) -> None:
        """Fold in the items and impressions that have come since."""
        for rival in self.rivals.values():
            rival.catch_up()
        last_impression, last_change = latest(Impression), max(self.last_change, latest(Change))
        changed: dict[str, set[Any]] = defaultdict(set)
        for name, key in Change.objects.filter(pk__range=(self.last_change + 1, last_change)).values_list(
            "kind", "key"
        ):
            changed[name].add(key)
        impressions, forgetful = Impression.objects.interest().filter(pk__lte=last_impression), changed[""]
        new = impressions.filter(pk__gt=self.last_impression)
        self.unfollowed |= forgetful
        for name, site in self.sites.items():
            kind = kinds[name]
            # A scope's text is mostly that of its items, which only a rebuild reads.
            self._fold_in(kind, changed[name] - site.items.keys() if kind.is_scope else changed[name])
            if not kind.is_scope:
                events = [event for event in sources.events(kind, new) if event.user not in forgetful]
                events += sources.events(kind, impressions.filter(user__in=forgetful))
                site.record(events, forgetting=forgetful)
                self.unfollowed.update(event.user for event in events)
        self.last_impression, self.last_change = max(self.last_impression, last_impression), last_change

    def _fold_in(self, kind: Kind, pks: set[str]) -> None:
        site, documents = self.sites[kind.name], list(sources.documents(kind, pks)) if pks else []
        site.remove(pks - {document.key for document in documents})
        if documents:
            site.update(documents)
            self.folded_in += len(documents)

    def _site(self, name: str) -> Site | None:
        """Scopes catch up only when they are to be ranked, which after a backlog they seldom are."""
        if self.unfollowed and isinstance(self.sites.get(name), ScopeSite):
            for other, site in self.sites.items():
                if isinstance(site, ScopeSite):
                    members = sources.access(kinds[other], self.unfollowed - {""}).members
                    site.follow(self._contents(), members, sorted(self.unfollowed))
            self.unfollowed.clear()
        return self.sites.get(name)

    def _contents(self) -> Iterator[Site]:
        return (site for name, site in self.sites.items() if not kinds[name].is_scope)

    def lists(self, keys: Iterable[str]) -> Iterator[KeyedList]:
        """They come as they are ranked, so the first can be written while the next are being made."""
        alike = defaultdict(list)
        for key in (ListKey(*key.split("\t")) for key in keys):
            alike[method_for(key.user, self.experiment), key.kind, key.scope == SHORTLIST, bool(key.scope)].append(key)
        for (method, name, *_), batch in alike.items():
            if site := self.rivals.get(method, self)._site(name):
                yield from _ranked(site, kinds[name], batch, with_vectors=method == self.method == "blend")
            else:
                yield from (KeyedList(str(key), []) for key in batch)


def _ranked(site: Site, kind: Kind, keys: list[ListKey], with_vectors: bool) -> Iterator[KeyedList]:
    """Rank lists that are all site-wide, all within scopes, or all of shortlists."""
    is_shortlist = keys[0].scope == SHORTLIST
    requests = {Request(key.user, "" if is_shortlist else key.scope, key.about): key for key in keys}
    users = {key.user for key in keys} - {""}
    progress = {name: sources.progress(kinds[name] if name else kind, users) for name in ("", *site.siblings)}
    answers = site.answers(
        list(requests),
        sources.access(kind, users),
        SCOPE_LIST_LENGTH if keys[0].scope and not is_shortlist else LIST_LENGTH,
        penalties=sources.penalties(kind, users),
        shortlists={user: dict.fromkeys(map(str, kind.shortlist(user)), 1) for user in users} if is_shortlist else None,
        progress=progress,
        fitting=0 if is_shortlist else FITTING,
    )
    has_tastes = with_vectors and users and not keys[0].scope and not kind.is_scope
    taste_of = dict(zip(users, site.tastes(list(users), progress), strict=True)) if has_tastes else {}
    wording = WHEN_DORMANT if site.now < time.time() - DORMANT_SECONDS else {}
    for request, picks in answers:
        entries = [
            [pick.item, wording.get(pick.reason, pick.reason), pick.because, pick.because_kind] for pick in picks
        ]
        vectors = taste_of.get(request.user)
        if with_vectors and request.scope and not request.user:
            vectors = site.vectors(pick.item for pick in picks)
        packed = b"" if vectors is None else (vectors * tastes.SCALE).round().astype("int8").tobytes()
        yield KeyedList(str(requests[request]), entries, packed)
