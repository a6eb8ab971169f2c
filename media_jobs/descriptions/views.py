from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from media_jobs.descriptions import actions, backlog, outcomes
from media_jobs.descriptions.models import Lookup
from media_jobs.outbound import FetchError
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level
from wiki.models import Resource
from wiki.pages.access import access_page
from wiki.resources.access import access_resource
from wiki.resources.models import folder_url


@require_POST
@login_required
def switch(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    actions.switch_lookups(request.user, page, on="on" in request.POST)
    return redirect(folder_url(page, ""))


@login_required
def queue(request: SignedInRequest, slug: str) -> HttpResponse:
    """The group's first unsure file, or the first after the one that was skipped."""
    group = access_group(request.user, slug)
    require(request.user, group, Level.EDIT)
    unsure, after = backlog.unsure(request.user, group), request.GET.get("after", "")
    later = unsure.filter(pk__gt=after) if after.isdecimal() else unsure
    if resource := later.first() or unsure.first():
        return redirect(reverse("media_jobs:match", args=[resource.pk], query={"queue": 1}))
    return render(request, "media_jobs/reviewed.html", {"group": group, "standing": standing_in(request.user, group)})


@login_required
def match(request: SignedInRequest, pk: int) -> HttpResponse:
    """Template `media_jobs/match.html`: a file's candidates, for an editor to choose among."""
    resource = access_resource(request.user, pk)
    group, in_queue = resource.page.group, "queue" in request.GET
    require(request.user, group, Level.EDIT)
    onward = reverse("media_jobs:review", args=[group.slug], query={"after": pk})
    if request.method == "POST":
        try:
            if _act(request, resource):
                return redirect(onward if in_queue else resource)
            again = request.GET.dict() | {"words": request.POST.get("words", "")[: actions.LONGEST_SEARCH]}
            return redirect(reverse("media_jobs:match", args=[pk], query=again))
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
            resource = access_resource(request.user, pk)
    lookup = Lookup.of(resource)
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "resource": resource,
        "shown": Lookup.shown_of(resource),
        "scores": outcomes.unpacked(lookup.candidates),
        "others": len(actions.covered_with(resource)),
        "may_look_up": backlog.may_look_up(resource.page),
        "onward": onward if in_queue else "",
    }
    return render(request, "media_jobs/match.html", context)


def _act(request: SignedInRequest, resource: Resource) -> bool:
    """Whether the file is now settled."""
    shown = request.POST.get("shown")
    if url := request.POST.get("accept"):
        count = actions.accept(request.user, resource, url, shown)
        messages.success(request, ngettext("Described %d file.", "Described %d files.", count) % count)
    elif "reject" in request.POST:
        count = actions.reject(request.user, resource, shown)
        done = ngettext(
            "%d file is left without a description. Its page can undo this.",
            "%d files are left without a description. The page of each can undo this.",
            count,
        )
        messages.success(request, done % count)
    elif "reconsider" in request.POST:
        actions.reconsider(request.user, resource)
    else:
        actions.search_again(request.user, resource, request.POST.get("words", ""))
        return False
    return True


@login_required
def candidate_poster(request: SignedInRequest, pk: int) -> HttpResponse:
    resource, content = access_resource(request.user, pk), b""
    require(request.user, resource.page.group, Level.EDIT)
    with suppress(FetchError, ValidationError):
        content = actions.poster_of(request.user, resource, request.GET.get("of", ""))
    if not content:
        return redirect(static("media_jobs/no-poster.svg"))
    # Browsers read any bitmap under this type, and never a script or an SVG.
    return HttpResponse(content, "image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
