"""What items say, in the forms that signals search."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from recommender.engine import arrays
from recommender.engine.arrays import Matrix
from recommender.engine.hash2vec import Corrected, Hash2Vec
from recommender.engine.space import Space
from recommender.engine.text import tokenise
from recommender.engine.weighting import MOST_TERMS, Weighted, analysed

ITEMS_PER_TERM = 30
HUB_SMOOTHING, HUB_EXPONENT = 0.3, -0.7  # How an item's likeness to the average item lowers its matches.
NO_SUBJECT = re.compile(r".*\d.*|mkv|avi|mov|webm|flac|ogg|wav|pdf|epub|docx?|txt|md|jpe?g|png|gif|webp|zip")
# Two items share a subject if their vectors are this close, and their own terms bear that out.
SAME_SUBJECT_COSINE = 0.6
SAME_SUBJECT_OVERLAP = 0.1


@dataclass(frozen=True)
class TextSettings:
    model: type[Hash2Vec] = Corrected
    is_plain: bool = False  # As Yioop reads text: no stemming, and no regard to titles.

    def fit(self, texts: Iterable[str], language: str) -> Hash2Vec:
        """Fit the model that several kinds of item will share."""
        return self.model.fit(*analysed(texts, language, is_plain=self.is_plain))


@dataclass
class Content:
    language: str
    settings: TextSettings
    hash2vec: Hash2Vec
    vocabulary: list[str]
    idf: np.ndarray  # (terms,)
    terms: Matrix  # (items, terms)
    labels: Matrix  # (items, terms), of titles and metadata alone.
    mean: np.ndarray  # (terms,): the average item, as of the rebuild.
    rarity: np.ndarray  # (items,)
    postings: Matrix  # (terms, items): the items that each term says most about.
    space: Space

    @classmethod
    def fit(cls, texts: Iterable[str], language: str, settings: TextSettings, hash2vec: Hash2Vec | None) -> Self:
        """Unless a `hash2vec` is given to share, one is fitted on these texts."""
        corpus, weighted = analysed(texts, language, is_plain=settings.is_plain)
        hash2vec = hash2vec or settings.model.fit(corpus, weighted)
        mean = weighted.terms.mean(axis=0).astype(np.float32)
        return cls(
            language=language,
            settings=settings,
            hash2vec=hash2vec,
            vocabulary=corpus.vocabulary,
            **weighted._asdict(),
            mean=mean,
            rarity=_rarity(weighted.terms, mean),
            postings=arrays.top_per_row(weighted.terms.T.tocsr(), ITEMS_PER_TERM),
            space=Space.of(hash2vec.embed(corpus, weighted)),
        )

    def with_texts(self, items: np.ndarray, texts: Iterable[str]) -> Self:
        """Fold in new or edited items. Words that are new to the site match exactly, but have no vectors yet."""
        corpus = tokenise(texts, self.language, stem=not self.settings.is_plain)
        vocabulary = list(dict.fromkeys([*self.vocabulary, *corpus.vocabulary]))[: 2 * MOST_TERMS]
        corpus, idf = corpus.within(vocabulary), arrays.grown(self.idf, len(vocabulary), self.idf.max())
        weighted = Weighted.of(corpus, idf, is_plain=self.settings.is_plain)
        terms = weighted.terms
        rarity = arrays.placed(self.rarity, items, _rarity(terms, self.mean))
        shape = len(vocabulary), len(rarity)
        postings = arrays.matrix(terms.data, terms.indices, items[arrays.rows_of(terms)], shape)
        return replace(
            self,
            vocabulary=vocabulary,
            idf=idf,
            terms=arrays.placed_rows(self.terms, items, terms),
            labels=arrays.placed_rows(self.labels, items, weighted.labels),
            rarity=rarity,
            postings=arrays.resized(self.postings, *shape).maximum(postings),
            space=self.space.with_vectors(items, self.hash2vec.embed(corpus, weighted)),
        )

    def share_a_subject(self, items: np.ndarray, other: "Content", others: np.ndarray) -> np.ndarray:
        """Say for pairs of this kind's items and those of `other`, which may be this, whether they share a subject.

        Besides being close in the space, they must have two terms in common, or one that is in a title or label.
        """
        ours, theirs = self._subjects(self.terms[items], other), other._subjects(other.terms[others], self)
        shared = Matrix(ours.multiply(theirs))
        labels = self._subjects(self.labels[items], other) + other._subjects(other.labels[others], self)
        is_borne_out = (np.diff(shared.indptr) > 1) | (shared.multiply(labels).sum(axis=1) > 0)
        is_borne_out &= shared.sum(axis=1) >= SAME_SUBJECT_OVERLAP
        if not isinstance(self.hash2vec, Corrected):
            return is_borne_out
        cosines = np.einsum("pd,pd->p", self.space.vectors[items], other.space.vectors[others])
        return is_borne_out & (cosines >= SAME_SUBJECT_COSINE)

    def _subjects(self, rows: Matrix, other: "Content") -> Matrix:
        """Keep the terms that are subjects, numbered so that they can be compared with those of `other`."""
        rows = arrays.only(rows, self._is_subject[rows.indices])
        return rows if other is self else rows @ self._translation

    @cached_property
    def _is_subject(self) -> np.ndarray:
        """Whether each term is a subject. Years, episode numbers and file formats are not."""
        return np.array([not NO_SUBJECT.fullmatch(word) for word in self.vocabulary])

    @cached_property
    def _translation(self) -> Matrix:
        return self.hash2vec.translation(self.vocabulary)


def _rarity(terms: Matrix, mean: np.ndarray) -> np.ndarray:
    """Weigh down an item that shares words with everything, and would otherwise be everyone's match."""
    hubness = terms[:, : len(mean)] @ mean / (mean @ mean + arrays.EPSILON)
    return (hubness + HUB_SMOOTHING) ** HUB_EXPONENT
