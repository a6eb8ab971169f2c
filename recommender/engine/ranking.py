"""From evidence to lists: the best items that differ from each other, each with its reason."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.catalogue import Catalogue
from recommender.engine.evidence import Evidence, Weights, flat
from recommender.engine.network import Network
from recommender.engine.records import Reason, Suggestion
from recommender.engine.signals import SIGNALS
from recommender.engine.signals.base import Family

NONE = -1
SPARES = 10  # Candidates beyond twice the list's length that are checked for repeats.
SAME_VECTOR, SAME_TERMS = 0.985, 0.8  # Above both of these cosines, two items are copies.
FEWEST_TERMS_COMPARED = 15
REPEAT_PENALTY = 100


class Ranked(NamedTuple):
    """Arrays of (readers, ranks). A score of minus infinity pads a short list."""

    item: np.ndarray
    score: np.ndarray
    signal: np.ndarray  # The number of the signal that gives the reason, or NONE.
    because: np.ndarray  # The viewed item that the reason names, or NONE.

    def suggestions(self, keys: dict[str, list[str]], reasons: list[Reason]) -> list[list[Suggestion]]:
        """Return each reader's list, given each signal's reason and each kind's keys. This kind's come first."""
        kinds, own = list(keys), keys[""]

        def suggestion(item: int, score: float, signal: int, viewed: int) -> Suggestion:
            reason = Reason.NONE if signal == NONE else reasons[signal]
            if viewed == NONE:
                return Suggestion(own[item], reason, "", score)
            kind, viewed = divmod(viewed, 1 << arrays.LOW_BITS)
            return Suggestion(own[item], reason, keys[kinds[kind]][viewed], score, kinds[kind])

        real = self.score > -np.inf
        picks = map(suggestion, *(column[real].tolist() for column in self))
        return [list(islice(picks, length)) for length in real.sum(axis=1).tolist()]


def rank(evidence: Evidence, weights: Weights, network: Network | None, penalties: Matrix, count: int) -> Ranked:
    candidates, rows, vector = evidence.candidates, evidence.readers.rows, flat(weights)
    scores = np.einsum("m,mrc->rc", vector, evidence.values) - candidates.values_in(penalties)
    if network:
        scores += network(np.moveaxis(evidence.values, 0, -1))
    scores[~candidates.real] = -np.inf
    catalogue = evidence.readers.counts.catalogue
    if (copies := catalogue.copies).nnz:
        scores -= REPEAT_PENALTY * (candidates.values_in(evidence.readers.seen @ copies.T @ copies) > 0)
    best = np.argsort(-scores, axis=1, kind="stable")
    best = _one_file_of_each_first(catalogue, candidates, best)[:, : 2 * count + SPARES]
    scores = scores[rows, best] - REPEAT_PENALTY * _repeats(catalogue, candidates.items[rows, best])
    order = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    best, scores = best[rows, order], scores[rows, order]
    items = candidates.items[rows, best]
    firsts = np.cumsum([0, *map(len, weights.values())])[:-1]
    credit = np.add.reduceat(vector[:, None, None] * evidence.values[:, rows, best], firsts)
    credit[np.add.reduceat(np.abs(vector), firsts) == 0] = -np.inf  # A signal with no weight is no reason.
    credit[:, scores < -REPEAT_PENALTY / 2] = -np.inf  # Nor does anything speak for a repeat.
    return Ranked(items, scores, *_reasons(evidence, items, credit))


def by_subject_alone(evidence: Evidence, weights: Weights, penalties: Matrix, count: int) -> Ranked:
    """Rank by what fits the reader's own reading, and keep only the picks of which that is true."""
    subject_weights = {
        name: measures if SIGNALS[name].family == Family.SUBJECT else dict.fromkeys(measures, 0.0)
        for name, measures in weights.items()
    }
    ranked = rank(evidence, subject_weights, None, penalties, count)
    return ranked._replace(score=np.where((ranked.signal == NONE) | (ranked.score < 0), -np.inf, ranked.score))


def _one_file_of_each_first(catalogue: Catalogue, candidates: Candidates, best: np.ndarray) -> np.ndarray:
    """Move each show's further episodes to the end, so that a long series cannot fill all the places."""
    if not catalogue.is_serial_file.any():
        return best
    items, real = (np.take_along_axis(values, best, axis=1) for values in (candidates.items, candidates.real))
    rows, ranks = np.nonzero(real & catalogue.is_serial_file[items])
    shows = np.unique(catalogue.family[items[rows, ranks]], return_inverse=True)[1]
    firsts = np.unique(arrays.pair_keys(rows, shows), return_index=True)[1]
    later = ~real
    later[np.delete(rows, firsts), np.delete(ranks, firsts)] = True
    return np.take_along_axis(best, np.argsort(later, axis=1, kind="stable"), axis=1)


def _repeats(catalogue: Catalogue, items: np.ndarray) -> np.ndarray:
    """Whether each item is a copy, or another episode, of one ranked above it."""
    content, family = catalogue.content, catalogue.family[items]
    alike = (family[:, :, None] == family[:, None]) & (family[:, None] != 0)
    if not content.settings.is_plain:  # The paper's vectors are all nearly the same.
        lengths = content.terms.indptr[items + 1] - content.terms.indptr[items]
        vectors = content.space.vectors.take(items, axis=0)
        vectors[lengths < FEWEST_TERMS_COMPARED] = 0
        rows, later, earlier = np.nonzero(np.tril(vectors @ vectors.swapaxes(1, 2) > SAME_VECTOR, -1))
        overlap = arrays.row_products(content.terms, items[rows, later, None], items[rows, earlier])
        alike[rows, later, earlier] |= overlap[:, 0] > SAME_TERMS
    return np.tril(alike, -1).any(axis=2)


def _reasons(evidence: Evidence, items: np.ndarray, credit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find for each pick the signal that lifted it most, among those whose reason is true of it.

    `items` is (readers, ranks), and `credit` is (signals, readers, ranks): how far each signal lifted each pick above
    the reader's other candidates. The results, both shaped like `items`, are the signal and the viewed item it names.
    """
    reader = np.repeat(np.arange(len(items)), items.shape[1])
    item = items.ravel()
    signal_of, viewed_of = np.full(item.shape, NONE), np.full(item.shape, NONE)
    credit = credit.reshape(len(credit), -1)
    may_explain = credit >= 0  # (signals, picks)

    while (unexplained := np.flatnonzero(may_explain.any(axis=0))).size:
        best_left = np.where(may_explain[:, unexplained], credit[:, unexplained], -np.inf).argmax(axis=0)
        # Asking a signal costs much the same for one pick as for many, so the one that most picks wait for goes next.
        signal = np.bincount(best_left).argmax()
        asked = unexplained[best_left == signal]
        is_true, viewed = evidence.signals[signal].explain(reader[asked], item[asked])
        explained = asked[is_true]
        signal_of[explained] = signal
        viewed_of[explained] = viewed[is_true]
        may_explain[signal, asked] = False
        may_explain[:, explained] = False
    return signal_of.reshape(items.shape), viewed_of.reshape(items.shape)
