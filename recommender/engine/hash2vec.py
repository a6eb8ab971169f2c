"""Hash2Vec (Patel 2022, section V), in the form that does not collapse.

Plain sums of term vectors all point one way. So terms and context words are weighted by IDF, counts are
logarithmic, the mean item vector is subtracted, and a wide hash is reduced by SVD.
"""

import hashlib
import zlib
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommender.engine.text import Corpus

WINDOW = 5
SLOTS = 1024
MOST_DIMENSIONS = 200


@dataclass
class Embeddings:
    terms: np.ndarray
    items: np.ndarray


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def embed(corpus: Corpus) -> Embeddings:
    counts = corpus.counts()
    idf = np.log((1 + corpus.items) / (1 + (counts > 0).sum(axis=0))).astype(np.float32) + 1
    hashing = _hashing(corpus.vocabulary, idf)
    terms = unit(((_contexts(corpus) + sparse.eye_array(len(idf), dtype=np.float32)) @ hashing).toarray())
    items = unit(counts.log1p() @ sparse.diags_array(idf) @ terms)
    items -= items.any(axis=1, keepdims=True) * items.mean(axis=0)
    dimensions = min(MOST_DIMENSIONS, int(2 * np.sqrt(corpus.items)))
    axes = np.linalg.eigh(items.T @ items)[1][:, -dimensions:]
    return Embeddings(terms @ axes, unit(items @ axes))


def _hashing(vocabulary: list[str], weights: np.ndarray) -> sparse.csr_array:
    """Terms by slots: each term's signed weight, in the slot that its md5 picks."""
    words = [word.encode() for word in vocabulary]
    slots = [int.from_bytes(hashlib.md5(word, usedforsecurity=False).digest()[:4]) % SLOTS for word in words]
    signs = np.array([1 - 2 * (zlib.crc32(word) & 1) for word in words], np.float32)
    return sparse.csr_array((signs * weights, (np.arange(len(words)), slots)), shape=(len(words), SLOTS))


def _contexts(corpus: Corpus) -> sparse.csr_array:
    """Terms by terms: how much each occurs near the other on a line, falling off as a Gaussian."""
    shape = (len(corpus.vocabulary),) * 2
    near = sparse.csr_array(shape, dtype=np.float32)
    for distance in range(1, WINDOW + 1):
        same = corpus.line[distance:] == corpus.line[:-distance]
        weights = np.full(same.sum(), np.exp(-((distance / WINDOW) ** 2)), np.float32)
        near += sparse.csr_array((weights, (corpus.term[distance:][same], corpus.term[:-distance][same])), shape=shape)
    return near + near.T
