"""Each forecast is the chance that a thread ends up k-popular, learned from what had happened by one moment."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import lsqr
from scipy.special import expit

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.popularity import features
from recommender.engine.popularity.draft import EXTRA_TITLE_WEIGHT, DraftModel
from recommender.engine.popularity.history import History, K

RAREST_WORD = 0.003
PRIOR_THREADS = 10
FOLDS = 4
WORD_DAMPING = 2.5
L2_STRENGTH = 40
SOFTNESS = 0.15
BASE_ODDS, NEARNESS = -3.0, 3.0  # The priors, which are all that a new site has.
NEWTON_STEPS = 25
HALF_LIVES_OF_HISTORY = 2
FEWEST_PER_FOLD = 10
RIDGE_STEPS = 30
MOST_DRAFT_TERMS = 10_000
SMOOTHING = 0.01
LARGEST_Z_SCORE = 6
INTERCEPT = 3  # Larger than a z-score, so that the L2 penalty holds it less.


class Appeal(NamedTuple):
    by_thread: np.ndarray  # (threads,)
    idf: np.ndarray  # (terms,)
    weights: np.ndarray  # (terms,)


class Regression(NamedTuple):
    chances: np.ndarray  # (threads,)
    means: np.ndarray  # (columns,)
    weights: np.ndarray  # (columns,), for each unit of the column.


class Forecast:
    def __init__(self, history: History, moment: int) -> None:
        self.history, self.known = history, max(1, history.settled(moment))
        self.audience = history.audience(moment)[: self.known]
        self.usual, deviation = history.norms(self.audience, PRIOR_THREADS)
        self.bar = np.floor(self.usual + K * deviation) + 1  # The smallest audience that is popular.
        self.nearness = np.log((self.audience + 1) / (self.bar[: self.known] + 0.5))
        self.weights = np.exp2(
            np.linspace(-HALF_LIVES_OF_HISTORY, 0, self.known)
        )  # Later threads say more about the next.

    @cached_property
    def words(self) -> Matrix:
        return (self.history.corpus.counts() > 0).astype(np.float32)

    def naive_bayes(self) -> np.ndarray:
        """The paper's baseline: Bernoulli Naive Bayes on stems, as log odds."""
        popular, past = self.history.popular(self.audience), self.words[: self.known]
        common = np.flatnonzero(past.sum(axis=0) >= RAREST_WORD * self.known)
        yes, no = ((past[:, common].T @ among + 1) / (among.sum() + 2) for among in (popular * 1.0, ~popular * 1.0))
        absent = np.log((1 - yes) / (1 - no))
        prior = np.log((popular.sum() + 1) / ((~popular).sum() + 1))
        return self.words[:, common] @ (np.log(yes / no) - absent) + absent.sum() + prior

    def before_posting(self) -> np.ndarray:
        return self._regress(self._at_posting, BASE_ODDS, 0).chances

    def after_first_hours(self) -> np.ndarray:
        return self._regress([*features.first_hours(self.history, self.bar), *self._at_posting], 0, NEARNESS).chances

    def draft_model(self) -> DraftModel:
        """Return what a draft's text adds to its odds, allowing for its group."""
        appeal, of_group = self._appeal, [np.log(self.bar), np.log(self.usual + SMOOTHING)]
        fit = self._regress([*of_group, appeal.by_thread, *features.of_wording(self.history)], BASE_ODDS, 0)
        means, weights = fit.means[len(of_group) :], fit.weights[len(of_group) :]
        vocabulary = self.history.corpus.vocabulary
        commonest = np.argsort(np.where(appeal.idf > 0, appeal.idf, np.inf), kind="stable")[:MOST_DRAFT_TERMS]
        words = {
            vocabulary[term]: [round(float(appeal.idf[term]), 2), round(float(weights[0] * appeal.weights[term]), 3)]
            for term in commonest[appeal.idf[commonest] > 0]
        }
        return DraftModel(weights[1:].tolist(), words, float(-means @ weights))

    @cached_property
    def _at_posting(self) -> list[np.ndarray]:
        return [
            np.log(self.bar),
            np.log(self.usual + SMOOTHING),
            self._appeal.by_thread,
            *features.before_posting(self.history),
        ]

    @cached_property
    def _appeal(self) -> Appeal:
        """What the words promise, by ridge regression. No thread is judged by a fit that has seen it."""
        corpus = self.history.corpus
        frequency = self.words[: self.known].sum(axis=0)
        rarity = np.log((self.known + 1) / (frequency + 1)) * (frequency > 1)
        titles = (corpus.counts(corpus.in_title) > 0).astype(np.float32)
        terms = arrays.unit_rows(arrays.scaled(self.words + EXTRA_TITLE_WEIGHT * titles, columns=rarity))
        group = self.history.group[: self.known]
        target = self.nearness - (np.bincount(group, self.nearness) / np.maximum(np.bincount(group), 1))[group]
        appeal, fold = np.zeros(len(self.history)), np.arange(self.known) % FOLDS
        weights = np.zeros(terms.shape[1])
        for number in range(FOLDS if self.known >= FEWEST_PER_FOLD * FOLDS else 0):
            others, own = np.flatnonzero(fold != number), np.flatnonzero(fold == number)
            fitted = lsqr(terms[others], target[others], damp=WORD_DAMPING, iter_lim=RIDGE_STEPS)[0]
            weights += fitted / FOLDS
            guess = terms @ fitted
            appeal[own] = guess[own]
            appeal[self.known :] += guess[self.known :] / FOLDS
        return Appeal(appeal, rarity, weights)

    def _regress(self, columns: list[np.ndarray], odds: float, first_weight: float) -> Regression:
        """Logistic regression, held near its priors. A near miss counts as part of a hit, since hits are few."""
        values = np.column_stack(columns).astype(float)
        prior = odds + first_weight * values[:, 0]
        means, deviations = values[: self.known].mean(axis=0), values[: self.known].std(axis=0) + SMOOTHING
        values = np.clip((values - means) / deviations, -LARGEST_Z_SCORE, LARGEST_Z_SCORE)
        values = np.column_stack([values, np.full(len(values), INTERCEPT)])
        past, target = values[: self.known], expit(self.nearness / SOFTNESS)
        weights = np.zeros(values.shape[1])
        for _ in range(NEWTON_STEPS):
            chance = expit(prior[: self.known] + past @ weights)
            gradient = past.T @ (self.weights * (chance - target)) + L2_STRENGTH * weights
            curve = past.T * (self.weights * chance * (1 - chance)) @ past + L2_STRENGTH * np.eye(len(weights))
            step = np.linalg.solve(curve, gradient)
            weights -= step / max(1, np.abs(step).max() * 2)
        return Regression(expit(prior + values @ weights), means, weights[:-1] / deviations)
