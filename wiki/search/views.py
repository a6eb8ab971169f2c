from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from wiki.core.http import paged, typed
from wiki.groups.access import access_group
from wiki.groups.models import Group
from wiki.search import query
from wiki.search.parsing import LONGEST_QUERY
from wiki.search.results import results

KIND_NAMES = {"": _("Everything"), "thread": _("Threads"), "page": _("Pages"), "resource": _("Files")}


def search(request: HttpRequest) -> HttpResponse:
    """Template `wiki/search/results.html`, with `query`, `results` and the filters."""
    words = request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_QUERY]
    slug, kind = typed(request, "group"), typed(request, "kind")
    group, kind = access_group(request.user, slug) if slug else None, kind if kind in KIND_NAMES else ""
    answer = query.search(request.user, words, kind, group, exact="exact" in request.GET)
    hits = paged(request, answer.hits, 20)
    context = {
        "query": words,
        "corrected": answer.query if answer.is_corrected else "",
        "pages": hits,
        "results": results(list(hits), answer.query),
        "kind": kind,
        "kinds": KIND_NAMES.items(),
        "within": group,
        "groups": Group.objects.joined_by(request.user).order_by("name"),
    }
    return render(request, "wiki/search/results.html", context)


def suggestions(request: HttpRequest) -> HttpResponse:
    hits = query.suggest(request.user, typed(request, "q"))
    return render(request, "wiki/search/suggestions.html", {"results": results(hits)})


def similar(request: HttpRequest) -> HttpResponse:
    """Template `wiki/search/similar.html`, with the `results` whose titles are like one that is being typed."""
    hits = query.similar(request.user, typed(request, "q"))
    return render(request, "wiki/search/similar.html", {"results": results(hits)})
