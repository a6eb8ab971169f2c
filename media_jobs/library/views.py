from itertools import groupby
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from media_jobs.library import browsing, standing
from media_jobs.library.models import Part, Work
from wiki.core.types import SignedInRequest
from wiki.models import Resource
from wiki.pages.access import page_context
from wiki.resources import progress
from wiki.resources.access import access_resource


def _part_of(resource: Resource) -> Part | None:
    parts = Part.objects.filter(pk=resource.pk, work__page=resource.page_id)
    return parts.select_related("work__cover").first() if resource.page.is_media_list else None


@require_safe
def work(request: HttpRequest, pk: int) -> HttpResponse:
    """Template `media_jobs/library/work.html`, for the work that the file is a part of."""
    resource = access_resource(request.user, pk)
    if resource.page.is_media_list:
        browsing.is_current(resource.page)
    if not (part := _part_of(resource)):
        return redirect(resource)
    work, parts = part.work, list(standing.parts_of(part.work))
    if not (steps := standing.steps_of(request.user, parts)):
        return redirect(resource)
    upcoming = standing.next_step(steps) or steps[0]
    divisions = [(number, list(inside)) for number, inside in groupby(steps, key=lambda step: step.part.division)]
    context = page_context(request, resource.page) | {
        "work": work,
        "resource": steps[0].part.resource,
        "labels": list(work.labels.order_by("pk")),
        "divisions": divisions,
        "versions": steps[0].versions if len(steps) == 1 else [],
        "extras": [part for part in parts if part.position is None],
        "upcoming": upcoming,
        "finished": sum(step.is_finished for step in steps),
        "length": len(steps),
        "keeps_progress": progress.is_kept_for(request.user),
    }
    return render(request, "media_jobs/library/work.html", context)


@require_POST
@login_required
def mark(request: SignedInRequest, pk: int) -> HttpResponse:
    """Mark a part, or with `whole` its work, as finished; or with `undo`, as never opened."""
    resource = access_resource(request.user, pk)
    if not (part := _part_of(resource)):
        messages.error(request, _("That file is no longer part of a work."))
        return redirect(resource)
    steps = standing.steps_of(request.user, list(standing.parts_of(part.work)))
    chosen = [step for step in steps if "whole" in request.POST or part in step.versions]
    if "undo" in request.POST:
        progress.forget(request.user, [version.pk for step in chosen for version in step.versions])
    else:
        progress.finish(request.user, [step.part.resource for step in chosen if step.is_midway or not step.is_finished])
    return redirect(part.work.get_absolute_url() + ("" if "whole" in request.POST else f"#part-{part.position}"))


def surroundings(request: HttpRequest, resource: Resource) -> dict[str, Any]:
    """Put a file's page inside its work, so that the next episode follows even from another folder."""
    if not (part := _part_of(resource)):
        return {}
    work = part.work
    context: dict[str, Any] = {"trail": [(work.title, work.get_absolute_url())], "heading": work.title}
    is_loose_file = work.cover_id == work.pk and not work.year and work.kind != Work.Kind.SHOW
    if not is_loose_file:  # A home video or a single song still leads through its folder.
        context |= {"previous": None, "following": None}
    if work.length > 1 or work.kind == Work.Kind.SHOW or part.position is None:
        context["heading"] = standing.name_of(part, work.kind)
    if work.length > 1 and part.position is not None:
        near = standing.parts_of(work).filter(position__in=[part.position - 1, part.position + 1])
        at = {other.position: other.resource for other in reversed(near)}
        context |= {"previous": at.get(part.position - 1), "following": at.get(part.position + 1), "plays_on": True}
    return context
