import math
from datetime import date
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

MOST_STEPS = 30


class Period(NamedTuple):
    label: str | Promise
    days: int


PERIODS = {
    "month": Period(_("30 days"), 30),
    "year": Period(_("A year"), 365),
    "all": Period(_("All time"), date.max.toordinal()),
}


def steps(period: Period, earliest: int, today: int) -> list[range]:
    """Equal runs of days, as ordinals, that end today. They go back no further than `earliest`, or than a week."""
    days = min(period.days, max(today - earliest + 1, 7))
    size = math.ceil(days / MOST_STEPS)
    return [range(max(end - size, 1), end) for end in range(today + 1, today + 1 - days, -size)][::-1]
