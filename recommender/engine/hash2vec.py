"""Hash2Vec (Patel 2022, section V): a term's vector is the hashed sum of the terms around it.

One model serves a whole site, so that threads, pages, files, groups and members share a space.

`AsPublished` follows the paper, whose summed vectors all point one way. `Corrected` takes a term's whole text as its
context, weights terms by IDF, subtracts the mean text, and reduces a wider hash by SVD.
"""

import hashlib
import zlib
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import linalg

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.keys import Keys
from recommender.engine.text import WINDOW, Corpus
from recommender.engine.weighting import Weighted

MOST_TERMS = 20_000
MOST_TEXTS = 15_000  # Contexts are learned from a sample of this size,
TEXTS_FOR_AXES = 5000  # and the axes from one of this.
MOST_DIMENSIONS = 64
DIMENSIONS_PER_ROOT_TEXT = 1.3  # A small site gets this many dimensions times the square root of its texts.
LENGTH_EXPONENT = 0.5  # At 1, a term of one text would weigh as much as one that marks a whole subject.


@dataclass
class Hash2Vec:
    """The base class has no vectors at all, for the methods that use none."""

    words: Keys  # The site's commonest terms.
    idf: np.ndarray  # (words,)
    vectors: np.ndarray  # (words, dimensions)
    mean: np.ndarray  # (dimensions,)

    slots: ClassVar[int] = 0

    @classmethod
    def fit(cls, corpus: Corpus, weighted: Weighted) -> Self:
        """The corpus's vocabulary must have its commonest terms first."""
        words = Keys()
        words.numbers(corpus.vocabulary[:MOST_TERMS])
        return cls(words, weighted.idf[: len(words)], *cls._learn(list(words), corpus, weighted))

    @classmethod
    def _learn(cls, words: list[str], corpus: Corpus, weighted: Weighted) -> tuple[np.ndarray, np.ndarray]:
        return np.zeros((len(words), 0), np.float32), np.zeros(0, np.float32)

    def embed(self, corpus: Corpus, weighted: Weighted) -> np.ndarray:
        """Return (items, dimensions): unit vectors, or zero for an item with no known term."""
        return np.zeros((corpus.items, 0), np.float32)

    def translation(self, vocabulary: list[str]) -> Matrix:
        """Return the (terms, words) matrix that takes another vocabulary's terms to this model's."""
        word = self.words.known(vocabulary)
        known = np.flatnonzero(word >= 0)
        return arrays.matrix(1, known, word[known], (len(vocabulary), len(self.words)))

    @classmethod
    def _hashing(cls, words: list[str]) -> Matrix:
        """Return (words, slots), with each word's sign in its slot."""
        encoded = [word.encode() for word in words]
        slots = [int.from_bytes(hashlib.md5(word, usedforsecurity=False).digest()[:4]) % cls.slots for word in encoded]
        signs = [1 - 2 * (zlib.crc32(word) & 1) for word in encoded]
        return arrays.matrix(np.array(signs), np.arange(len(words)), np.array(slots), (len(words), cls.slots))


class Corrected(Hash2Vec):
    slots = 1024

    @classmethod
    def _learn(cls, words: list[str], corpus: Corpus, weighted: Weighted) -> tuple[np.ndarray, np.ndarray]:
        texts = weighted.terms[:: 1 + corpus.items // MOST_TEXTS, : len(words)]
        contexts = (texts @ cls._hashing(words)).toarray()  # (texts, slots)
        _subtract_mean(contexts)
        vectors = texts.T.tocsr() @ contexts  # (words, slots)
        del contexts
        lengths = np.sqrt(np.einsum("ws,ws->w", vectors, vectors))
        vectors /= (lengths[:, None] + arrays.EPSILON) ** LENGTH_EXPONENT
        sample = arrays.unit(texts[:: 1 + texts.shape[0] // TEXTS_FOR_AXES] @ vectors)
        _subtract_mean(sample)
        dimensions = min(MOST_DIMENSIONS, int(DIMENSIONS_PER_ROOT_TEXT * np.sqrt(corpus.items)) + 1)
        vectors = vectors @ _principal_axes(sample, dimensions)
        return vectors, _subtract_mean(arrays.unit(texts @ vectors))

    def embed(self, corpus: Corpus, weighted: Weighted) -> np.ndarray:
        translation = self.translation(corpus.vocabulary)
        # One kind may have few items, so the IDF of the whole site takes the place of its own.
        by_term = arrays.scaled(translation, 1 / weighted.idf, self.idf) @ self.vectors
        items = arrays.unit(weighted.terms @ by_term)
        return arrays.unit(items - items.any(axis=1, keepdims=True) * self.mean)


class AsPublished(Hash2Vec):
    slots = 200
    sigma = float(np.arange(1, WINDOW + 1).std())

    @classmethod
    def _learn(cls, words: list[str], corpus: Corpus, weighted: Weighted) -> tuple[np.ndarray, np.ndarray]:
        """Each neighbour on the line adds its sign to its slot, falling off with distance as a Gaussian."""
        in_prose = (corpus.term < len(words)) & ~corpus.is_metadata()
        term, line = corpus.term[in_prose], corpus.line[in_prose]
        hashing, vectors = cls._hashing(words), np.zeros((len(words), cls.slots), np.float32)
        for distance in range(1, WINDOW + 1):
            same = line[distance:] == line[:-distance]
            weight = np.exp(-((distance / cls.sigma) ** 2))
            pairs = arrays.matrix(weight, term[distance:][same], term[:-distance][same], (len(words), len(words)))
            vectors += (pairs @ hashing + pairs.T @ hashing).toarray()
        return arrays.unit(vectors), np.zeros(cls.slots, np.float32)

    def embed(self, corpus: Corpus, weighted: Weighted) -> np.ndarray:
        metadata = corpus.is_metadata()
        prose = corpus.counts(~metadata) @ (self.translation(corpus.vocabulary) @ self.vectors)
        labels = corpus.counts(metadata) @ abs(self._hashing(corpus.vocabulary))
        return arrays.unit(prose + labels.toarray())


def _subtract_mean(rows: np.ndarray) -> np.ndarray:
    """Centre, in place, the rows that are not zero, and return their mean."""
    filled = rows.any(axis=1, keepdims=True)
    mean = rows.sum(axis=0) / np.float32(max(1, filled.sum()))
    np.subtract(rows, mean, out=rows, where=filled)
    return mean


def _principal_axes(rows: np.ndarray, count: int) -> np.ndarray:
    """Return (columns, count). With few rows an SVD is the quicker way, and with many the covariance is."""
    columns = rows.shape[1]
    if len(rows) < columns // 2:
        return linalg.svd(rows, full_matrices=False)[2][:count].T
    return linalg.eigh(rows.T @ rows, subset_by_index=(columns - count, columns - 1))[1]
