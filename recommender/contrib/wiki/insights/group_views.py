from bisect import bisect_left
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import formats, timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from recommender.contrib.wiki.insights.models import Readership
from recommender.contrib.wiki.insights.periods import PERIODS, steps
from recommender.engine.records import FEWEST_TO_HIDE_AMONG
from recommender.registry import kinds
from wiki.core.types import SignedInRequest, User
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level
from wiki.markup import charts


@require_safe
@login_required
def insights(request: SignedInRequest, slug: str) -> HttpResponse:
    """Template `recommender_wiki/insights.html`."""
    group = access_group(request.user, slug)
    require(request.user, group, Level.OWN)
    period = request.GET["period"] if request.GET.get("period") in PERIODS else "month"
    readership = Readership.objects.filter(group=group).first() or Readership(days=[], top={})
    dates = group.memberships.active().values_list("since", flat=True)
    joined = sorted(timezone.localdate(since).toordinal() if since else 0 for since in dates)
    today, views = timezone.localdate().toordinal(), dict(readership.days)
    runs = steps(PERIODS[period], min({*views, *joined, today} - {0}), today)
    counts, size = [sum(views.get(day, 0) for day in run) for run in runs], len(runs[-1])
    caption = ngettext("Views a day", "Views in each %(count)s days", size) % {"count": size}
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "periods": PERIODS,
        "period": period,
        "members": len(joined),
        "members_chart": _chart(
            "linegraph",
            runs,
            [bisect_left(joined, run.stop) for run in runs],
            _("Today's members, by when they joined"),
        ),
        "fewest": FEWEST_TO_HIDE_AMONG,
    }
    if period in readership.top:
        context["views"], context["views_chart"] = sum(counts), _chart("bargraph", runs, counts, caption)
        context["top"] = _with_items(request.user, readership.top[period])
    return render(request, "recommender_wiki/insights.html", context)


def _chart(kind: str, runs: list[range], values: Sequence[int], caption: str) -> SafeString:
    pattern = _("j M") if runs[-1].stop - runs[0].start < 400 else _("M Y")
    labels = [formats.date_format(date.fromordinal(run[-1]), pattern) for run in runs]
    return mark_safe(charts.draw(kind, charts.Data(labels, [("", list(values))]), caption))


def _with_items(user: User, top: list[list]) -> list[dict[str, Any]]:
    items = {
        (name, str(item.pk)): item
        for name in {row[0] for row in top}
        for item in kinds[name].fetch(user, [pk for of, pk, _views in top if of == name])
    }
    return [
        {"item": item, "url": kinds[name].url(item), "views": views}
        for name, pk, views in top
        if (item := items.get((name, pk)))
    ]
