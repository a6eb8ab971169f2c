"""What items say, in the forms that signals search."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.hash2vec import Hash2Vec, TextSettings, weigh
from recommender.engine.text import Corpus, tokenise

MOST_TERMS = 60_000
TERMS_PER_ITEM = 100
ITEMS_PER_TERM = 40
ITEMS_PER_CELL = 2000


@dataclass
class Content:
    language: str
    vocabulary: list[str]
    idf: np.ndarray
    hash2vec: Hash2Vec
    terms: Matrix  # Items by terms: TF-IDF.
    labels: Matrix  # The same, of metadata alone.
    postings: Matrix  # Terms by the items that they say most about.
    vectors: np.ndarray
    centres: np.ndarray  # Similar vectors share a cell, so that a search need not read them all.
    cell: np.ndarray

    @classmethod
    def fit(cls, texts: Iterable[str], language: str, settings: TextSettings) -> Self:
        corpus = tokenise(texts, language, stem=settings.corrected)
        frequency = np.bincount(corpus.counts().indices, minlength=len(corpus.vocabulary))
        common = np.argsort(-frequency, kind="stable")[:MOST_TERMS]
        corpus = corpus.within([corpus.vocabulary[term] for term in common] or [""])
        idf = np.log((1 + corpus.items) / (1 + arrays.grown(frequency[common], len(corpus.vocabulary)))) + 1
        weighted = weigh(corpus.counts(), idf, settings)
        hash2vec = Hash2Vec.fit(corpus, weighted, idf, settings)
        vectors = hash2vec.embed(corpus, weighted)
        terms, labels = _exact(corpus, weighted, idf, settings)
        postings = arrays.strongest(terms.T.tocsr(), ITEMS_PER_TERM)
        centres = _centres(vectors)
        cell = (vectors @ centres.T).argmax(axis=1)
        return cls(language, corpus.vocabulary, idf, hash2vec, terms, labels, postings, vectors, centres, cell)

    def with_texts(self, items: np.ndarray, texts: Iterable[str]) -> Self:
        """Fold in new or edited items. Words that are new to the site match exactly, but have no vectors yet."""
        settings = self.hash2vec.settings
        corpus = tokenise(texts, self.language, stem=settings.corrected)
        vocabulary = list(dict.fromkeys([*self.vocabulary, *corpus.vocabulary]))[: 2 * MOST_TERMS]
        corpus, idf = corpus.within(vocabulary), arrays.grown(self.idf, len(vocabulary), self.idf.max())
        weighted = weigh(corpus.counts(), idf, settings)
        vectors = self.hash2vec.embed(corpus, weighted)
        terms, labels = _exact(corpus, weighted, idf, settings)
        cell = arrays.placed(self.cell, items, (vectors @ self.centres.T).argmax(axis=1))
        shape = len(vocabulary), len(cell)
        postings = arrays.matrix(terms.data, terms.indices, items[arrays.rows_of(terms)], shape)
        return replace(
            self,
            vocabulary=vocabulary,
            idf=idf,
            terms=arrays.placed_rows(self.terms, items, terms),
            labels=arrays.placed_rows(self.labels, items, labels),
            postings=arrays.resized(self.postings, *shape).maximum(postings),
            vectors=arrays.placed(self.vectors, items, vectors),
            cell=cell,
        )

    def nearest(self, queries: np.ndarray, count: int) -> Matrix:
        """For each query, the nearest items in its cell. On a small site, that is all of them."""
        cells = np.where(queries.any(axis=1), (queries @ self.centres.T).argmax(axis=1), -1)
        found = [(np.zeros(0), np.zeros(0), np.zeros(0))]
        for cell in np.unique(cells[cells >= 0]):
            rows, items = np.flatnonzero(cells == cell), np.flatnonzero(self.cell == cell)
            cosines = queries[rows] @ self.vectors[items].T
            best = arrays.largest(cosines, count)
            values = 2 + np.take_along_axis(cosines, best, axis=1)
            found.append((values.ravel(), np.repeat(rows, best.shape[1]), items[best].ravel()))
        values, rows, items = map(np.concatenate, zip(*found, strict=True))
        return arrays.matrix(values, rows, items, (len(queries), len(self.cell)))


def _exact(corpus: Corpus, weighted: Matrix, idf: np.ndarray, settings: TextSettings) -> tuple[Matrix, Matrix]:
    labels = weigh(corpus.counts(corpus.is_metadata()), idf, settings)
    terms, labels = (arrays.unit_rows(arrays.strongest(part, TERMS_PER_ITEM)) for part in (weighted, labels))
    return terms, labels


def _centres(vectors: np.ndarray) -> np.ndarray:
    """A few rounds of spherical k-means on a sample."""
    count = 1 + len(vectors) // ITEMS_PER_CELL
    sample = vectors[np.random.default_rng(0).permutation(len(vectors))[: 200 * count]]
    centres = sample[:count]
    for _ in range(5):
        cell = (sample @ centres.T).argmax(axis=1)
        centres = arrays.unit(arrays.matrix(1, cell, np.arange(len(sample)), (count, len(sample))) @ sample)
    return centres
