"""The ways to rank. Each is a setting of the same parts."""

from dataclasses import dataclass

from recommender.engine import priors
from recommender.engine.evidence import Weights
from recommender.engine.hash2vec import PAPER, TextSettings


@dataclass(frozen=True)
class Pace:
    """How people use a kind of item.

    With a `horizon`, in days, the blend learns what the whole site does in that time after a given moment. Without,
    it learns how each person's own history goes on. Views up to `reach` steps apart count as going together.
    """

    prior: Weights
    horizon: float = 0
    reach: int = 20


@dataclass(frozen=True)
class Method:
    """Without fixed `weights`, they are learned. Fixed ones include a little popularity, for those with no history."""

    text: TextSettings
    weights: Weights | None = None


PACES = {
    "forum": Pace(priors.FORUM, horizon=7, reach=3),
    "library": Pace(priors.LIBRARY),
    "scopes": Pace(priors.SCOPES, horizon=30),
}

_COLD_START = {"popular": {"viewers": 1e-5}, "group": {"theirs": 0.0}}
METHODS = {
    "blend": Method(TextSettings()),
    "hash2vec": Method(PAPER, {"similar": {"long": 1.0}} | _COLD_START),
    "tfidf": Method(PAPER, {"terms": {"long_plain": 1.0}} | _COLD_START),
    "minhash": Method(TextSettings(), {"minhash": {"score": 1.0}} | _COLD_START),
    "popular": Method(TextSettings(), _COLD_START | {"popular": {"viewers": 1.0}}),
}
