import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import Stemmer
import stopwordsiso
from scipy import sparse

WORD = re.compile(r"[^\W_]+")
LABEL = re.compile(r"^= .+ =$", re.MULTILINE)


@dataclass
class Corpus:
    """Every token of every text, in order, as parallel arrays."""

    vocabulary: list[str]
    term: np.ndarray
    item: np.ndarray
    line: np.ndarray
    items: int

    def counts(self) -> sparse.csr_array:
        ones = np.ones(len(self.term), np.float32)
        return sparse.csr_array((ones, (self.item, self.term)), shape=(self.items, len(self.vocabulary)))


def tokenise(texts: Iterable[str], language: str = "en") -> Corpus:
    stop, stem = stopwordsiso.stopwords(language), Stemmer.Stemmer(language).stemWords
    vocabulary: dict[str, int] = {}
    terms: list[int] = []
    lengths, item_of_line, items = [], [], 0
    for items, text in enumerate(texts, 1):
        for line in LABEL.sub("", text).casefold().splitlines():
            words = stem([word for word in WORD.findall(line) if word not in stop])
            terms += [vocabulary.setdefault(word, len(vocabulary)) for word in words]
            lengths.append(len(words))
            item_of_line.append(items - 1)
    lines = np.repeat(np.arange(len(lengths)), lengths)
    return Corpus(list(vocabulary), np.array(terms, int), np.array(item_of_line, int)[lines], lines, items)
