"""The ways to rank. Each is a setting of the same parts."""

from dataclasses import dataclass

from recommender.engine.evidence import Weights
from recommender.engine.hash2vec import PAPER, TextSettings


@dataclass(frozen=True)
class Method:
    """A method without fixed `weights` learns them. Fixed ones include a little popularity, for newcomers."""

    text: TextSettings
    weights: Weights | None = None


_COLD_START = {"popular": {"viewers": 1e-5}, "group": {"theirs": 0.0}}
METHODS = {
    "blend": Method(TextSettings()),
    "hash2vec": Method(PAPER, {"similar": {"long": 1.0}} | _COLD_START),
    "tfidf": Method(PAPER, {"terms": {"long_plain": 1.0}} | _COLD_START),
    "minhash": Method(TextSettings(), {"minhash": {"score": 1.0}} | _COLD_START),
    "popular": Method(TextSettings(), _COLD_START | {"popular": {"viewers": 1.0}}),
}
