from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from wiki.core.http import paged, typed
from wiki.groups.access import access_group
from wiki.groups.models import Group
from wiki.search import query

KIND_NAMES = {"": _("Everything"), "thread": _("Threads"), "page": _("Pages"), "resource": _("Files")}


def search(request: HttpRequest) -> HttpResponse:
    """Template `wiki/search/results.html`, with `query`, `results` and the filters."""
    words, slug, kind = typed(request, "q"), typed(request, "group"), typed(request, "kind")
    group, kind = access_group(request.user, slug) if slug else None, kind if kind in KIND_NAMES else ""
    keys = paged(request, query.search(request.user, words, kind, group), 20)
    context = {
        "query": words,
        "pages": keys,
        "results": query.results(list(keys), words),
        "kind": kind,
        "kinds": KIND_NAMES.items(),
        "within": group,
        "groups": Group.objects.joined_by(request.user).order_by("name"),
    }
    return render(request, "wiki/search/results.html", context)


def suggestions(request: HttpRequest) -> HttpResponse:
    words = typed(request, "q")
    context = {"results": query.results(query.suggest(request.user, words), words)}
    return render(request, "wiki/search/suggestions.html", context)
