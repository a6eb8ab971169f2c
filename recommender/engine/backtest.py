"""How a site's method would have done on the site's own history, beside "most viewed"."""

import copy
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from recommender.engine import arrays
from recommender.engine.log import NOBODY, UNDATED
from recommender.engine.methods import METHODS
from recommender.engine.records import Access, Request
from recommender.engine.regimes import REGIMES
from recommender.engine.site import Site
from recommender.engine.tuning import HIDDEN_ONE_IN, MOST_HIDDEN

PICKS = 3
MOMENTS = (0.8, 0.85, 0.9, 0.95)  # As shares of the site's events.
MOST_USERS = 500


class Backtest(NamedTuple):
    """Of the picks in so many `lists`, the shares that their members went on to."""

    lists: int
    ours: float
    most_viewed: float


def backtest(site: Site, access: Access) -> Backtest:
    """The site is fitted afresh on its first four fifths, so nothing that is tested was learned from."""
    public = set(access.public)
    # Today's memberships of public scopes would give away where people went.
    access = Access(public, [pair for pair in access.members if pair[1] not in public], access.barred)
    trial, users, items, hits = copy.copy(site), list(site.users), list(site.items), []
    trial.siblings = {}  # Their logs hold the future.
    for number, (moment, known) in enumerate(_cuts(site)):
        trial.moment, trial.log = moment, site.log[known]
        vars(trial).pop("counts", None)
        if number == 0:
            trial.fit(access)
        plain = copy.copy(trial)
        plain.weights, plain.network = METHODS["popular"].weights or {}, None
        later, wanted = site.log[~known], defaultdict(set)
        pairs, old = (arrays.pair_keys(log.user, log.item) for log in (later, trial.log))
        fresh = ~np.isin(pairs, old) & later.involving(trial.log.user) & trial.counts.exists[later.item]
        is_reading = (later.user != NOBODY) & (later.user != site.catalogue.author[later.item])
        later = later[fresh & is_reading]
        for user, item in zip(later.user.tolist(), later.item.tolist(), strict=True):
            wanted[user].add(items[item])
        sample = np.random.default_rng(0).permutation(list(wanted))[:MOST_USERS].tolist()
        requests = {Request(users[user]): wanted[user] for user in sample}
        answers = [method.recommend(list(requests), access, PICKS) for method in (trial, plain)]
        hits += [[sum(p.item in went for p in picks[ask]) for picks in answers] for ask, went in requests.items()]
    return Backtest(len(hits), *(np.mean(hits or [[0, 0]], axis=0) / PICKS).tolist())


def _cuts(site: Site) -> list[tuple[float | None, np.ndarray]]:
    """Moments, each with the events known by then. Without times, or in a library, each history loses its end."""
    log = site.log
    if not len(log):
        return []
    if REGIMES[site.pace].horizon and log.is_mostly_dated:
        return [(moment, log.at <= moment) for moment in np.unique(np.quantile(log.at[log.at != UNDATED], MOMENTS))]
    lengths = np.diff(arrays.starts_of(log.user, len(site.users)))[log.user]
    return [(site.now, log.steps_back() >= np.minimum(lengths // HIDDEN_ONE_IN, MOST_HIDDEN))]
