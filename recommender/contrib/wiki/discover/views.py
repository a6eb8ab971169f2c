from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from recommender.contrib.wiki.discover import reading


@require_safe
def discover(request: HttpRequest) -> HttpResponse:
    """Template `recommender_wiki/discover.html`, with `finds`, `rising`, and `asked`: the keys of groups."""
    user = request.user
    rising = reading.rising(user, timezone.now() - reading.RISES_FOR)
    context = {"finds": reading.finds(user), "rising": rising, "asked": reading.asked_to_join(user)}
    return render(request, "recommender_wiki/discover.html", context)
