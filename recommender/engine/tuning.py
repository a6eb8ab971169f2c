"""Replays a site's past as lists whose right answers are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from recommender.engine import arrays, blend
from recommender.engine.arrays import Matrix
from recommender.engine.blend import Cases
from recommender.engine.collaborative import Collaborative
from recommender.engine.counts import Counts
from recommender.engine.evidence import Evidence, Weights, flat, shaped_like
from recommender.engine.log import DAY, NOBODY, UNDATED, Log
from recommender.engine.network import Network
from recommender.engine.readers import Ask, Audience, Readers, batches
from recommender.engine.regimes import Regime
from recommender.engine.signals import SIGNALS
from recommender.engine.threads import in_threads

FEWEST_CASES, MOST_CASES = 1000, 4000
ENDINGS = 3000
MOST_EVENTS_REPLAYED = 5_000_000
MOST_EVENTS_RELEARNED = 400_000
MOMENTS = 32
ROUNDS = 3
RECENT = 56 * DAY  # Moments reach back this far,
EARLIEST = 0.25, 0.75  # but the share of all events that comes before the first is within these bounds.
MOST_HIDDEN = 10
HIDDEN_ONE_IN = 10
SHORTEST_HISTORY = 3
LAST_MOMENT = 0.99  # As a share of all events.
EVENTS_PER_MOMENT = 50
RELEARNING_COST_PER_ITEM = 50  # In events.
FEW_ITEMS = 500
REGULAR = 4  # Someone with this many events is replayed before those with fewer.
EVENNESS = 0.3  # At 1 every list would teach as much as any other; at 0, every right answer would.


@dataclass
class Cut:
    past: Log
    now: float
    future: Log


@dataclass
class Trial:
    """A batch of lists to be made as of a cut. `wanted` is users by the items that they went on to."""

    counts: Counts
    asks: Sequence[Ask]
    wanted: Matrix


def tune(
    present: Counts, log: Log, audience: Audience, regime: Regime, incumbent: Weights | None
) -> tuple[Weights, Network | None]:
    prior = {signal: measures for signal, measures in regime.prior.items() if not SIGNALS[signal].is_rule}
    parts = list(filter(len, in_threads(partial(_cases, audience, prior), _trials(present, log, regime, prior))))
    if not parts:
        return regime.prior, None
    cases = Cases.joined(parts)
    del parts
    family = np.array([SIGNALS[signal].family for signal, measures in prior.items() for _ in measures])
    start = blend.balanced(cases, flat(prior), family)
    is_comparable = incumbent and all(incumbent.get(name, {}).keys() == prior[name].keys() for name in prior)
    in_use = (
        [incumbent[signal][name] for signal in prior for name in prior[signal]]
        if incumbent and is_comparable
        else start
    )
    weights = blend.learn(cases, start, np.array(in_use))
    # On a forum, what the network learns from one week is wrong by the next.
    network = None if regime.horizon else Network.learn(cases, weights)
    return regime.prior | shaped_like(prior, weights), network


def _trials(present: Counts, log: Log, regime: Regime, prior: Weights) -> Iterator[Trial]:
    by_moment = regime.horizon and log.is_mostly_dated
    users = int(np.count_nonzero(present.activity))
    if by_moment:  # One member's cases are much alike, so a site with few members has little to learn from more.
        count = int(np.clip(MOST_EVENTS_REPLAYED // len(log), ROUNDS, MOMENTS))
        most, cuts = int(np.clip(users // 2, FEWEST_CASES, MOST_CASES)), _moments(log, count, regime.horizon * DAY)
    else:
        count = min(ROUNDS, 1 + ENDINGS // (users + 1))
        most, cuts = ENDINGS if len(log) < MOST_EVENTS_RELEARNED else ENDINGS // 2, _endings(present, count)
    relearn = count * min(len(log), present.items * RELEARNING_COST_PER_ITEM) < MOST_EVENTS_RELEARNED
    collaborative = None
    for cut in cuts:  # Earliest first, so that habits never know the answers.
        if collaborative is None or (relearn and (present.items < FEW_ITEMS or not by_moment)):
            collaborative = Collaborative.fit(cut.past, present.users, present.items, prior, regime.reach)
        counts = Counts(present.catalogue, collaborative, cut.past, cut.past, cut.now, present.users, present.scopes)
        yield from _trials_at(counts, cut, most // count)
        del cut, counts  # Before the next are made.


def _moments(log: Log, count: int, horizon: float) -> Iterator[Cut]:
    """The whole site at moments in its later life, and what people did in the time after."""
    dated = log.at[log.at != UNDATED]
    earliest = np.clip(np.mean(dated < dated.max() - RECENT), *EARLIEST)
    for now in np.unique(
        np.quantile(dated, np.linspace(earliest, LAST_MOMENT, min(count, 1 + len(dated) // EVENTS_PER_MOMENT)))
    ):
        future = log[np.flatnonzero((log.at > now) & (log.at <= now + horizon))]
        yield Cut(log.as_of(now), now, future)


def _endings(present: Counts, count: int) -> Iterator[Cut]:
    """Each history without its last tenth, or `MOST_HIDDEN` items at most; and likewise without more of them."""
    past = present.past
    lengths, back = present.activity[past.user], past.steps_back()
    hidden = np.where(lengths < SHORTEST_HISTORY, 0, np.clip(np.ceil(lengths / HIDDEN_ONE_IN), 1, MOST_HIDDEN))
    for number in reversed(range(count)):
        # A short history sits out the rounds that would take more than half of it.
        skipped = np.where((number + 1) * hidden <= lengths / 2, number * hidden, 0 if number == 0 else -MOST_HIDDEN)
        steps_ahead = skipped + hidden - 1 - back
        is_future = (back >= skipped) & (steps_ahead >= 0)
        known = past[steps_ahead < 0]
        # As when lists are really made, the latest event is now. Otherwise nothing would ever be trending here.
        now = max(known.at.max(initial=UNDATED), present.catalogue.created.max())
        yield Cut(known, min(now, present.now), past[is_future])


def _trials_at(counts: Counts, cut: Cut, most: int) -> Iterator[Trial]:
    user, item = cut.future.user, cut.future.item
    is_offerable = counts.exists[item] & (user != counts.catalogue.author[item]) & ~counts.has_viewed(user, item)
    events = np.flatnonzero(is_offerable & (user != NOBODY) & (counts.activity[user] > 0))
    firsts = events[np.unique(arrays.pair_keys(user[events], item[events]), return_index=True)[1]]
    wanted = arrays.matrix(1, user[firsts], item[firsts], (counts.users, counts.items))
    users = np.flatnonzero(np.diff(wanted.indptr))
    regulars_first = arrays.scrambled(users + len(counts.past)) / np.minimum(counts.activity[users], REGULAR) ** 2
    users = users[np.argsort(regulars_first)[:most]]
    return (Trial(counts, asks, wanted) for asks in batches([Ask(user) for user in users.tolist()]))


def _cases(audience: Audience, prior: Weights, trial: Trial) -> Cases:
    readers = Readers(trial.counts, audience, trial.asks)
    # Today's memberships say what may be read, but as a signal they would give away where people went.
    readers.member[:] = False
    evidence = Evidence(readers, prior)
    hits = evidence.candidates.values_in(trial.wanted[readers.user])
    found = hits.max(axis=1) > 0
    kept = evidence.candidates.real & found[:, None]
    shares = hits / np.maximum(hits.sum(axis=1, keepdims=True), 1) ** EVENNESS
    return Cases(np.moveaxis(evidence.values, 0, -1)[kept], shares[kept], kept.sum(axis=1)[found], readers.user[found])
