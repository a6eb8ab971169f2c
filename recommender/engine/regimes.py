"""How people use each kind of item, and so how it is ranked. `Kind.pace` names one of these regimes."""

from dataclasses import dataclass

from recommender.engine.evidence import Weights
from recommender.engine.signals import SIGNALS


def priors_of(regime: str) -> Weights:
    return {name: signal.priors[regime] for name, signal in SIGNALS.items() if regime in signal.priors}


@dataclass(frozen=True)
class Regime:
    """With a `horizon`, in days, the blend learns what the whole site does in that time after a given moment.

    Without one, it learns how each person's own history goes on. Views up to `reach` steps apart go together.
    """

    prior: Weights
    horizon: float = 0
    reach: int = 20


REGIMES = {
    "forum": Regime(priors_of("forum"), horizon=7, reach=3),
    "library": Regime(priors_of("library")),
    "scopes": Regime(priors_of("scopes"), horizon=30),
}
RELATED = priors_of("related")  # For the lists beside an item, which are the same for every reader and are not learned.
