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
EARLIEST = 0.25, 0.5  # but the share of all events that comes before the first is within these bounds.
MOST_HIDDEN = 10
HIDDEN_ONE_IN = 5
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
    start = {signal: {name: (incumbent or {}).get(signal, {}).get(name, weight) for name, weight in measures.items()}
             for signal, measures in prior.items()}  # fmt: skip
    parts = list(filter(len, in_threads(partial(_cases, audience, prior), _trials(present, log, regime, prior))))
    if not parts:
        return regime.prior | start, None
    cases = Cases.joined(parts)
    del parts
    weights = blend.learn(cases, flat(prior), flat(start))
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
        yield from _trials_at(counts, cut.future, most // count)
        del cut, counts  # Before the next are made.


def _moments(log: Log, count: int, horizon: float) -> Iterator[Cut]:
    """The whole site at moments in its later life, and what people did in the time after."""
    dated = log.at[log.at != UNDATED]
    earliest = np.clip(np.mean(dated < dated.max() - RECENT), *EARLIEST)
    for now in np.unique(
        np.quantile(dated, np.linspace(earliest, LAST_MOMENT, min(count, 1 + len(dated) // EVENTS_PER_MOMENT)))
    ):
        yield Cut(log.as_of(now), now, log[np.flatnonzero((log.at > now) & (log.at <= now + horizon))])


def _endings(present: Counts, count: int) -> Iterator[Cut]:
    """Each history without its last fifth, or `MOST_HIDDEN` items at most; and likewise without more of them."""
    past = present.past
    lengths, back = present.activity[past.user], past.steps_back()
    hidden = np.where(lengths < SHORTEST_HISTORY, 0, np.clip(np.ceil(lengths / HIDDEN_ONE_IN), 1, MOST_HIDDEN))
    for number in reversed(range(count)):
        # A short history sits out the rounds that would take more than half of it.
        skipped = np.where((number + 1) * hidden <= lengths / 2, number * hidden, 0 if number == 0 else -MOST_HIDDEN)
        yield Cut(past[back >= skipped + hidden], present.now, past[(back >= skipped) & (back < skipped + hidden)])


def _trials_at(counts: Counts, future: Log, most: int) -> Iterator[Trial]:
    future = future[counts.exists[future.item] & (future.user != NOBODY) & (counts.activity[future.user] > 0)]
    wanted = arrays.matrix(1, future.user, future.item, (counts.users, counts.items))
    wanted = (wanted > 0) > (arrays.matrix(1, counts.past.user, counts.past.item, wanted.shape) > 0)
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
