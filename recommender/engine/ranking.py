"""From evidence to lists: the best items that differ from each other, each with its reason."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Matrix
from recommender.engine.candidates import Candidates
from recommender.engine.catalogue import Catalogue
from recommender.engine.evidence import Evidence, Weights, flat
from recommender.engine.network import Network
from recommender.engine.records import Suggestion

SPARES = 10
SAME_TEXT = 0.985
FEWEST_TERMS_COMPARED = 15
REPEAT_PENALTY = 100


class Ranked(NamedTuple):
    """Readers by ranks. A score of minus infinity pads a short list; -1 is no signal, or no viewed item."""

    item: np.ndarray
    score: np.ndarray
    signal: np.ndarray
    because: np.ndarray

    def suggestions(self, keys: list[str], signals: list[str]) -> list[list[Suggestion]]:
        """Both lists of names end with the one for -1."""
        real = self.score > -np.inf
        item, score, signal, because = (column[real].tolist() for column in self)
        named = map(keys.__getitem__, item), map(signals.__getitem__, signal), map(keys.__getitem__, because)
        picks = map(Suggestion._make, zip(*named, score, strict=True))
        return [list(islice(picks, length)) for length in real.sum(axis=1).tolist()]


def rank(evidence: Evidence, weights: Weights, network: Network | None, penalties: Matrix, count: int) -> Ranked:
    candidates, rows, vector = evidence.candidates, evidence.readers.rows, flat(weights)
    scores = np.einsum("m,mrc->rc", vector, evidence.values) - candidates.values_in(penalties)
    if network:
        scores += network(np.moveaxis(evidence.values, 0, -1))
    scores[~candidates.real] = -np.inf
    catalogue = evidence.readers.pulse.catalogue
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
    return Ranked(items, scores, *_reasons(evidence, items, credit))


def _one_file_of_each_first(catalogue: Catalogue, candidates: Candidates, best: np.ndarray) -> np.ndarray:
    """So that a long series cannot fill all the places that are looked at."""
    if not catalogue.is_serial_file.any():
        return best
    items, real = (np.take_along_axis(values, best, axis=1) for values in (candidates.items, candidates.real))
    rows, ranks = np.nonzero(real & catalogue.is_serial_file[items])
    shows = np.unique(catalogue.family[items[rows, ranks]], return_inverse=True)[1]
    firsts = np.unique(rows << 32 | shows, return_index=True)[1]
    later = ~real
    later[np.delete(rows, firsts), np.delete(ranks, firsts)] = True
    return np.take_along_axis(best, np.argsort(later, axis=1, kind="stable"), axis=1)


def _repeats(catalogue: Catalogue, items: np.ndarray) -> np.ndarray:
    """Whether each item is a copy, or another episode, of one ranked above it."""
    content, family = catalogue.content, catalogue.family[items]
    alike = (family[:, :, None] == family[:, None]) & (family[:, None] != 0)
    if content.hash2vec.settings.corrected:  # The paper's vectors are all nearly the same.
        lengths = content.terms.indptr[items + 1] - content.terms.indptr[items]
        vectors = content.by_context.vectors.take(items, axis=0)
        vectors[lengths < FEWEST_TERMS_COMPARED] = 0
        alike |= vectors @ vectors.swapaxes(1, 2) > SAME_TEXT
    return np.tril(alike, -1).any(axis=2)


def _reasons(evidence: Evidence, items: np.ndarray, credit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The signal that lifted each pick most above the other candidates, among those whose reason is true of it."""
    chosen, because = np.full(items.shape, -1), np.full(items.shape, -1)
    untried = np.where(credit >= 0, credit, -1).reshape(len(credit), -1)
    open_ = np.arange(items.size)
    # Asking a signal costs much the same for one pick as for many, so the one that most picks wait for goes next.
    while len(open_ := open_[(chosen.take(open_) < 0) & (untried[:, open_].max(axis=0) >= 0)]):
        choices = untried[:, open_].argmax(axis=0)
        number = np.bincount(choices).argmax()
        picks = open_[choices == number]
        true, viewed = evidence.signals[number].explain(picks // items.shape[1], items.take(picks))
        chosen.put(picks[true], number)
        because.put(picks[true], viewed[true])
        untried[number, picks] = -1
    return chosen, because
