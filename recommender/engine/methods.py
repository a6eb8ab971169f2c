"""The ways to rank. Each is a setting of the same parts."""

from dataclasses import dataclass

from recommender.engine.content import TextSettings
from recommender.engine.evidence import Weights
from recommender.engine.hash2vec import AsPublished, Hash2Vec


@dataclass(frozen=True)
class Method:
    """A method without fixed `weights` learns them. Fixed ones include a little popularity, for newcomers."""

    text: TextSettings
    weights: Weights | None = None
    follows_paper: bool = False  # Then threads come only from joined groups, and a group is the sum of its threads.


_COLD_START = {"popular": {"viewers": 1e-5}, "group": {"theirs": 0.0}}
METHODS = {
    "blend": Method(TextSettings()),
    "hash2vec": Method(TextSettings(AsPublished, is_plain=True), {"paper": {"cosine": 1.0}}, follows_paper=True),
    "tfidf": Method(TextSettings(Hash2Vec, is_plain=True), {"terms": {"long_plain": 1.0}} | _COLD_START),
    "minhash": Method(TextSettings(), {"minhash": {"score": 1.0}} | _COLD_START),
    "popular": Method(TextSettings(), _COLD_START | {"popular": {"viewers": 1.0}}),
}
