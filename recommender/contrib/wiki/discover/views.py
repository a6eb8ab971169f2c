from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from recommender.contrib.wiki.discover import reading


@require_safe
def discover(request: HttpRequest) -> HttpResponse:
    """Template `recommender_wiki/discover.html`, with `finds`, `rising`, and `asked`: the keys of groups."""
    user = request.user
    context = {"finds": reading.finds(user), "rising": reading.rising(user), "asked": reading.asked_to_join(user)}
    return render(request, "recommender_wiki/discover.html", context)
