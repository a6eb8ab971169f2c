"""Hash2Vec (Patel 2022, section V): a term's vector is the hashed sum of the terms around it.

As the paper gives it, summed vectors all point one way. The corrected form weights terms by IDF, takes logarithms of
counts, reduces a wider hash by SVD and subtracts the mean item.
"""

import hashlib
import zlib
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import linalg

from recommender.engine import arrays
from recommender.engine.arrays import Matrix, matrix, unit
from recommender.engine.text import WINDOW, Corpus

MOST_TERMS = 20_000
MOST_TOKENS = 1_500_000  # Contexts are learned from a sample of texts about this large,
MOST_ITEMS = 5000  # and the axes from this many.
MOST_DIMENSIONS = 64


@dataclass(frozen=True)
class TextSettings:
    corrected: bool = True
    slots: int = 1024
    sigma: float = WINDOW


PAPER = TextSettings(corrected=False, slots=200, sigma=float(np.arange(1, WINDOW + 1).std()))


@dataclass
class Hash2Vec:
    settings: TextSettings
    terms: np.ndarray  # (terms, dimensions), for the vocabulary's first and commonest terms.
    mean: np.ndarray  # (dimensions,)

    @classmethod
    def fit(cls, corpus: Corpus, weighted: Matrix, idf: np.ndarray, settings: TextSettings) -> Self:
        count = min(len(corpus.vocabulary), MOST_TERMS)
        slots, signs = _hashes(corpus.vocabulary[:count], settings.slots)
        sample = (corpus.term < count) & (corpus.item % (1 + len(corpus.term) // MOST_TOKENS) == 0)
        if not settings.corrected:
            terms = _contexts(corpus, sample & ~corpus.is_metadata(), slots, signs, settings)
            return cls(settings, unit(terms), np.zeros(settings.slots, np.float32))
        signs *= idf[:count]
        terms = _contexts(corpus, sample, slots, signs, settings)
        terms[np.arange(count), slots] += signs
        terms /= np.sqrt(np.einsum("ts,ts->t", terms, terms) + arrays.EPSILON**2)[:, None]
        items = unit(weighted[:: 1 + corpus.items // MOST_ITEMS, :count] @ terms)
        axes = _axes(items, min(MOST_DIMENSIONS, int(2 * np.sqrt(corpus.items)) + 1))
        return cls(settings, terms @ axes, unit(items @ axes).sum(axis=0) / max(1, int(items.any(axis=1).sum())))

    def embed(self, corpus: Corpus, weighted: Matrix) -> np.ndarray:
        """Unit vectors, or zero for an item with no text."""
        count = len(self.terms)
        if self.settings.corrected:
            items = unit(weighted[:, :count] @ self.terms)
            return unit(items - items.any(axis=1, keepdims=True) * self.mean)
        metadata, slots = corpus.is_metadata(), _hashes(corpus.vocabulary, self.settings.slots)[0]
        labels = matrix(1, corpus.item[metadata], slots[corpus.term[metadata]], (corpus.items, self.settings.slots))
        return unit(corpus.counts(~metadata)[:, :count] @ self.terms + labels.toarray())


def _hashes(words: list[str], size: int) -> tuple[np.ndarray, np.ndarray]:
    encoded = [word.encode() for word in words]
    slots = [int.from_bytes(hashlib.md5(word, usedforsecurity=False).digest()[:4]) % size for word in encoded]
    return np.array(slots, np.int32), np.array([1 - 2 * (zlib.crc32(word) & 1) for word in encoded], np.float32)


def _contexts(
    corpus: Corpus, among: np.ndarray, slots: np.ndarray, signs: np.ndarray, settings: TextSettings
) -> np.ndarray:
    """Terms by slots: each neighbour on the line adds its sign to its slot, falling off as a Gaussian."""
    term, line = corpus.term[among], corpus.line[among]
    vectors = np.zeros(len(slots) * settings.slots, np.float32)
    for distance in range(1, WINDOW + 1):
        same = line[distance:] == line[:-distance]
        pair = term[distance:][same], term[:-distance][same]
        weights = signs * np.float32(np.exp(-((distance / settings.sigma) ** 2)))
        for word, context in (pair, pair[::-1]):
            np.add.at(vectors, word * settings.slots + slots[context], weights[context])
    return vectors.reshape(-1, settings.slots)


def _axes(items: np.ndarray, count: int) -> np.ndarray:
    if len(items) < items.shape[1] / 4:
        return linalg.svd(items, full_matrices=False)[2][:count].T
    return linalg.eigh(items.T @ items, subset_by_index=(items.shape[1] - count, items.shape[1] - 1))[1]
