"""A group's trash, which holds both pages and files."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from wiki.core.http import errors_as_messages, paged
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level
from wiki.home import purging
from wiki.pages import actions
from wiki.pages.access import access_page
from wiki.resources import quotas, trash


@login_required
def show(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.EDIT)
    files = "files" in request.GET
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "files": files,
        "state": purging.state_of(group),
        "rows": paged(request, trash.resources_of(group) if files else trash.pages_of(group), 50),
        "quota": quotas.quota_of(group),
    }
    return render(request, "wiki/pages/trash.html", context)


@require_POST
@login_required
def trash_page(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    with errors_as_messages(request):
        actions.trash_page(request.user, page)
        messages.success(request, _("“%(name)s” is in the trash.") % {"name": page})
    return redirect("wiki:pages", slug)


@require_POST
@login_required
def settle_page(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    page = get_object_or_404(trash.pages_of(access_group(request.user, slug)), pk=pk)
    if "purge" not in request.POST:
        return redirect(actions.restore_page(request.user, page))
    purging.purge_page(request.user, page)
    return redirect("wiki:trash", slug)


@require_POST
@login_required
def settle_resource(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    resource = get_object_or_404(trash.resources_of(access_group(request.user, slug)), pk=pk)
    with errors_as_messages(request):
        if "purge" in request.POST:
            purging.purge_resource(request.user, resource)
        else:
            trash.restore(request.user, resource)
            messages.success(request, _("“%(name)s” is back.") % {"name": resource.path})
    return redirect(reverse("wiki:trash", args=[slug]) + "?files")


@require_POST
@login_required
def empty(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    with errors_as_messages(request):
        purging.empty_trash(request.user, group, shown=request.POST.get("shown"))
        messages.success(request, _("The trash is empty."))
    return redirect("wiki:trash", slug)
