from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from wiki.core.http import errors_as_messages, typed
from wiki.core.types import SignedInRequest
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.home.page_moves import actions
from wiki.pages.access import access_page, page_context


@login_required
def move(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    """Ask for a group. Once `to` names one, say who would gain or lose sight of the page, and then move it."""
    page = access_page(request.user, slug, page_slug)
    if page.group.slug != slug:  # It has gone already, perhaps by this same form.
        return redirect(page)
    require(request.user, page.group, Level.MODERATE)
    groups = actions.destinations(request.user, page)
    target = groups.filter(slug=typed(request, "to")).first()
    if target and request.method == "POST":
        with errors_as_messages(request):
            moved = actions.move_page(request.user, page, target, shown=request.POST.get("shown"))
            messages.success(request, _("The page is now in %(group)s.") % {"group": target})
            return redirect(moved)
    context = page_context(request, page) | {"groups": groups, "target": target}
    if target:
        context["consequences"] = actions.consequences(page, page.group, target)
    return render(request, "wiki/pages/move_to_group.html", context)
