"""Texts as arrays of terms."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Matrix, matrix, spans
from recommender.engine.terms import analyser

HEADING = re.compile(r"\n= .+ =(?=\r?\n)")
LONGEST_TEXT = 20_000
LINE_END = "\0"
WINDOW = 5


@dataclass
class Corpus:
    """Every term of every text, in order, as parallel arrays."""

    vocabulary: list[str]
    term: np.ndarray
    item: np.ndarray
    line: np.ndarray
    in_title: np.ndarray  # A text's first line is its title.
    items: int

    def counts(self, among: np.ndarray | slice = slice(None)) -> Matrix:
        return matrix(1, self.item[among], self.term[among], (self.items, len(self.vocabulary)))

    def is_metadata(self) -> np.ndarray:
        """Terms on lines too short for a context window: titles, names, genres."""
        return (np.bincount(self.line) < WINDOW)[self.line]

    def within(self, vocabulary: list[str]) -> "Corpus":
        """Renumbered for another vocabulary, without the terms that it lacks."""
        numbers = dict(zip(vocabulary, itertools.count()))
        term = np.array([numbers.get(word, -1) for word in self.vocabulary], np.int32)[self.term]
        known = term >= 0
        return Corpus(vocabulary, term[known], self.item[known], self.line[known], self.in_title[known], self.items)


def tokenise(texts: Iterable[str], language: str, stem: bool = True) -> Corpus:
    """Texts are only split at spaces here. Each distinct piece is then analysed once, however often it occurs."""
    pieces: dict[str, int] = defaultdict(itertools.count().__next__)
    line_end, lengths = pieces[LINE_END], []

    def split(text: str) -> list[str]:
        parts = HEADING.sub("", f"{text[:LONGEST_TEXT]}\n").replace("\n", f" {LINE_END} ").split()
        lengths.append(len(parts))
        return parts

    piece = np.fromiter(map(pieces.__getitem__, itertools.chain.from_iterable(map(split, texts))), np.int32)
    analysed = list(map(analyser(language, stem), pieces))
    vocabulary: dict[str, int] = defaultdict(itertools.count().__next__)
    terms = np.fromiter(map(vocabulary.__getitem__, itertools.chain.from_iterable(analysed)), np.int32)
    sizes = np.array(list(map(len, analysed)), np.int32)
    size, line = sizes[piece], np.cumsum(piece == line_end, dtype=np.int32)
    first_line = np.append(np.int32(0), line[np.cumsum(lengths)[:-1] - 1])
    return Corpus(
        vocabulary=list(vocabulary),
        term=terms[spans((np.cumsum(sizes, dtype=np.int32) - sizes)[piece], size)],
        item=np.repeat(np.repeat(np.arange(len(lengths), dtype=np.int32), lengths), size),
        line=np.repeat(line, size),
        in_title=np.repeat(line == np.repeat(first_line, lengths), size),
        items=len(lengths),
    )
