"""What items say, in the forms that signals search."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.hash2vec import Hash2Vec, TextSettings
from recommender.engine.space import Space
from recommender.engine.text import Corpus, tokenise

MOST_TERMS = 60_000
TERMS_PER_ITEM = 80
ITEMS_PER_TERM = 30
TITLE_WEIGHT = 3
MOST_TOPICS = 64
TOPICS_LEARNED_FROM = 15_000
TOPICS_PER_ROOT_ITEM = 1.3  # A site gets this many topics times the square root of its items.
SVD_ROUNDS = 4
HUB_SMOOTHING, HUB_EXPONENT = 0.3, -0.7  # How an item's likeness to the average item lowers its matches.
WEAK_TERM_WEIGHT = 0.4
NO_SUBJECT = re.compile(r".*\d.*|mkv|avi|mov|webm|flac|ogg|wav|pdf|epub|docx?|txt|md|jpe?g|png|gif|webp|zip")


class Weighted(NamedTuple):
    """Items by terms, as TF-IDF: all of them, the strongest at unit length, and those of title and metadata alone."""

    full: Matrix
    terms: Matrix
    labels: Matrix

    @classmethod
    def of(cls, corpus: Corpus, idf: np.ndarray, settings: TextSettings) -> Self:
        counts, labels = corpus.counts(), corpus.counts(corpus.is_metadata() | corpus.in_title)
        if settings.corrected:
            counts, labels = (counts + (TITLE_WEIGHT - 1) * corpus.counts(corpus.in_title)).log1p(), labels.log1p()
        full, labels = arrays.scaled(counts, columns=idf), arrays.scaled(labels, columns=idf)
        return cls(full, *(arrays.unit_rows(arrays.top_per_row(part, TERMS_PER_ITEM)) for part in (full, labels)))


@dataclass
class Topics:
    """Latent semantic analysis: the main directions in which items differ from the average item."""

    axes: np.ndarray  # (terms, topics)
    mean: np.ndarray  # (terms,)

    @classmethod
    def fit(cls, terms: Matrix) -> Self:
        sample = terms[:: 1 + terms.shape[0] // TOPICS_LEARNED_FROM]
        count = min(MOST_TOPICS, int(TOPICS_PER_ROOT_ITEM * np.sqrt(terms.shape[0])) + 1)
        return cls(arrays.singular_vectors(sample, count, rounds=SVD_ROUNDS), sample.mean(axis=0).astype(np.float32))

    def embed(self, terms: Matrix) -> np.ndarray:
        vectors = terms[:, : len(self.axes)] @ self.axes
        return arrays.unit(vectors - vectors.any(axis=1, keepdims=True) * (self.mean @ self.axes))

    def rarity(self, terms: Matrix) -> np.ndarray:
        """Weigh down an item that shares words with everything, and would otherwise be everyone's match."""
        hubness = terms[:, : len(self.mean)] @ self.mean / (self.mean @ self.mean + arrays.EPSILON)
        return (hubness + HUB_SMOOTHING) ** HUB_EXPONENT


@dataclass
class Content:
    language: str
    vocabulary: list[str]
    idf: np.ndarray  # (terms,)
    hash2vec: Hash2Vec
    topics: Topics
    terms: Matrix  # (items, terms)
    labels: Matrix  # (items, terms), of titles and metadata alone.
    rarity: np.ndarray  # (items,)
    postings: Matrix  # Terms by the items that they say most about.
    by_context: Space
    by_topic: Space

    @classmethod
    def fit(cls, texts: Iterable[str], language: str, settings: TextSettings) -> Self:
        corpus = tokenise(texts, language, stem=settings.corrected)
        frequency = np.bincount(corpus.counts().indices, minlength=len(corpus.vocabulary))
        common = np.argsort(-frequency, kind="stable")[:MOST_TERMS]
        corpus = corpus.within([corpus.vocabulary[term] for term in common] or [""])
        frequency = arrays.grown(frequency[common], len(corpus.vocabulary))
        # A term of one item matches nothing yet, and a shared year or number is no shared subject.
        telling = (frequency > 1) & ~np.array([word.isdigit() for word in corpus.vocabulary])
        idf = (np.log((1 + corpus.items) / (1 + frequency)) + 1) * np.where(telling, 1, WEAK_TERM_WEIGHT)
        full, terms, labels = Weighted.of(corpus, idf, settings)
        with ThreadPoolExecutor(1) as pool:
            meanwhile = pool.submit(Topics.fit, terms)
            hash2vec = Hash2Vec.fit(corpus, full, idf, settings)
            vocabulary, by_context = corpus.vocabulary, Space.of(hash2vec.embed(corpus, full))
        del corpus, full  # Most of the memory.
        topics = meanwhile.result()
        return cls(
            *(language, vocabulary, idf, hash2vec, topics, terms, labels),
            rarity=topics.rarity(terms),
            postings=arrays.top_per_row(terms.T.tocsr(), ITEMS_PER_TERM),
            by_context=by_context,
            by_topic=Space.of(topics.embed(terms)),
        )

    @cached_property
    def _is_subject(self) -> np.ndarray:
        """Whether each term is a subject. Years, episode numbers and file formats are not."""
        return np.array([not NO_SUBJECT.fullmatch(word) for word in self.vocabulary])

    def share_a_subject(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """For pairs of items, whether they have two terms in common, or one that is in a title or other label."""
        shared = Matrix(self.terms[one].multiply(self.terms[other]))
        shared = arrays.only(shared, self._is_subject[shared.indices])
        counts = np.diff(shared.indptr)
        alike, single = counts > 1, np.flatnonzero(counts == 1)
        if len(single):
            term = shared.indices[shared.indptr[single]]
            alike[single] = self.labels[one[single], term] + self.labels[other[single], term] > 0
        return alike

    def with_texts(self, items: np.ndarray, texts: Iterable[str]) -> Self:
        """Fold in new or edited items. Words that are new to the site match exactly, but have no vectors yet."""
        corpus = tokenise(texts, self.language, stem=self.hash2vec.settings.corrected)
        vocabulary = list(dict.fromkeys([*self.vocabulary, *corpus.vocabulary]))[: 2 * MOST_TERMS]
        corpus, idf = corpus.within(vocabulary), arrays.grown(self.idf, len(vocabulary), self.idf.max())
        full, terms, labels = Weighted.of(corpus, idf, self.hash2vec.settings)
        rarity = arrays.placed(self.rarity, items, self.topics.rarity(terms))
        shape = len(vocabulary), len(rarity)
        postings = arrays.matrix(terms.data, terms.indices, items[arrays.rows_of(terms)], shape)
        return replace(
            self,
            vocabulary=vocabulary,
            idf=idf,
            terms=arrays.placed_rows(self.terms, items, terms),
            labels=arrays.placed_rows(self.labels, items, labels),
            rarity=rarity,
            postings=arrays.resized(self.postings, *shape).maximum(postings),
            by_context=self.by_context.with_vectors(items, self.hash2vec.embed(corpus, full)),
            by_topic=self.by_topic.with_vectors(items, self.topics.embed(terms)),
        )
