from collections.abc import Iterator
from html import escape

from django.contrib.auth.decorators import login_required
from django.db.models import Field
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from wiki.core.http import errors_as_messages, paged
from wiki.core.types import SignedInRequest
from wiki.pages import actions, differences, links
from wiki.pages.access import access_page, page_context
from wiki.pages.models import Page, Revision


def history(request: HttpRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    revisions = paged(request, page.revisions.defer("text").select_related("author__wiki_profile").order_by("-number"))
    return render(request, "wiki/pages/history.html", page_context(request, page) | {"revisions": revisions})


def revision(request: HttpRequest, slug: str, page_slug: str, number: int) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    old = get_object_or_404(page.revisions, number=number)
    context = page_context(request, page) | {"revision": old, "html": links.render_as(page, old.text, old.format)}
    return render(request, "wiki/pages/revision.html", context)


def diff(request: HttpRequest, slug: str, page_slug: str, number: int) -> HttpResponse:
    """What changed up to a revision, since the one before it or the one that `since` names."""
    page, since = access_page(request.user, slug, page_slug), request.GET.get("since", "")
    new = get_object_or_404(page.revisions, number=number)
    old = page.revisions.filter(number=int(since[:9]) if since.isdecimal() else number - 1).first()
    passages = differences.passages(old.text if old else "", new.text)
    context = {
        "revision": new,
        "since": old,
        "passages": [_marked(runs) for runs in passages],
        "settings": list(_changed_settings(old, new)) if old else [],
    }
    return render(request, "wiki/pages/diff.html", page_context(request, page) | context)


def _changed_settings(old: Revision, new: Revision) -> Iterator[tuple[str, str, str]]:
    """List each changed setting's label, with what it was and what it became."""
    before, after = ({"format": side.format, **(side.settings or {})} for side in (old, new))
    for name in before:
        if before[name] != after.get(name, before[name]):
            field = getattr(Page, name).field
            yield field.verbose_name, _in_words(field, before[name]), _in_words(field, after[name])


def _in_words(field: Field, value: str | list[str]) -> str:
    return ", ".join(value) if isinstance(value, list) else dict(field.flatchoices).get(value, value)


def _marked(runs: list[tuple[str, str]]) -> str:
    return mark_safe("".join(f"<{tag}>{escape(text)}</{tag}>" if tag else escape(text) for tag, text in runs))


@require_POST
@login_required
def revert(request: SignedInRequest, slug: str, page_slug: str, number: int) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    with errors_as_messages(request):
        old = get_object_or_404(page.revisions, number=number)
        actions.revert_page(request.user, old, shown=request.POST.get("shown"))
    return redirect(page)
