"""The forecast for a thread that is not posted yet. It needs no NumPy, so a web process can work it out."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from recommender.engine.terms import analyser

EXTRA_TITLE_WEIGHT = 2
NOTABLE = 1.5  # A chance this many times the usual one, or this much less, is worth telling the author.


def wording(title: str, text: str) -> list[float]:
    """Measure how a thread is written, apart from its words."""
    return [
        math.log1p(len(title)),
        math.log1p(len(text)),
        "?" in title,
        title.lower().startswith("re:"),
        math.log1p(text.count("?")),
        math.log1p(text.count("\n>")),
    ]


class DraftModel(NamedTuple):
    """The part of `Forecast.before_posting` that an author's text decides, in log odds beside the average thread."""

    wording_weights: list[float]
    words: Mapping[str, list[float]]  # Each term's IDF and weight.
    offset: float

    def odds_ratio(self, title: str, text: str, language: str) -> float:
        """Return how the draft's odds of becoming popular compare with those of a usual thread."""
        terms = analyser(language, stem=True)
        in_title = set(terms(title))
        known = (in_title | set(terms(text))) & self.words.keys()
        values = {term: self.words[term][0] * (1 + EXTRA_TITLE_WEIGHT * (term in in_title)) for term in known}
        appeal = sum(value * self.words[term][1] for term, value in values.items()) / (
            math.hypot(*values.values()) or 1
        )
        style = sum(value * weight for value, weight in zip(wording(title, text), self.wording_weights, strict=True))
        return math.exp(self.offset + appeal + style)
