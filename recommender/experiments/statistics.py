"""Each member counts once, by their own click rate: one member's showings are too much alike to count one by one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, variance

FEWEST_MEMBERS = 30
RISK = 0.05
EARLY_RISK = 0.001  # Haybittle and Peto's rule, so that looking every day adds almost nothing to RISK.


@dataclass(frozen=True)
class Arm:
    """`error` is the standard error of `rate`, the mean of the members' click rates."""

    method: str
    members: int
    showings: int
    clicks: int
    rate: float
    error: float

    @classmethod
    def of(cls, method: str, members: Sequence[tuple[int, int]]) -> "Arm":
        """Work the figures out from each member's showings and clicks."""
        rates = [clicks / showings for showings, clicks in members]
        error = math.sqrt(variance(rates) / len(rates)) if len(rates) > 1 else math.inf
        showings, clicks = sum(member[0] for member in members), sum(member[1] for member in members)
        return cls(method, len(rates), showings, clicks, fmean(rates or [0]), error)

    @property
    def interval(self) -> tuple[float, float]:
        """At 95%. Where every member has the same rate, such as none, the rule of three gives the width."""
        margin = _critical(RISK, self.members) * self.error if self.error else 3 / self.members
        return max(self.rate - margin, 0), min(self.rate + margin, 1)


def winner(arms: Sequence[Arm], final: bool) -> Arm | None:
    """The arm that beats every other by Welch's test. Only an experiment that ran as long as planned is `final`."""
    best, *others = sorted(arms, key=lambda arm: -arm.rate)
    if (members := min(arm.members for arm in arms)) < FEWEST_MEMBERS:
        return None
    critical = _critical(RISK if final else EARLY_RISK, members)
    return best if all(best.rate - arm.rate > critical * math.hypot(best.error, arm.error) for arm in others) else None


def _critical(risk: float, members: int) -> float:
    """Student's two-sided t, by Fisher's expansion, which spares web processes SciPy."""
    z, freedom = NormalDist().inv_cdf(1 - risk / 2), max(members - 1, 1)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
