from django.contrib import messages
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from jobrunner.health import faults
from jobrunner.models import Run
from jobrunner.registry import jobs
from jobrunner.tasks import run_soon
from wiki.accounts.access import admin_required
from wiki.core.types import SignedInRequest


@admin_required
def overview(request: SignedInRequest) -> HttpResponse:
    """Template `wiki/jobs/overview.html`, with `jobs`: pairs of a job and its last runs."""
    pairs = [(job, Run.objects.filter(job=job.name).order_by("-id")[:5]) for job in jobs.values()]
    return render(request, "wiki/jobs/overview.html", {"jobs": pairs})


@require_POST
@admin_required
def run_now(request: SignedInRequest, name: str) -> HttpResponse:
    if name not in jobs:
        raise Http404
    run_soon(name)
    messages.success(request, _("“%(job)s” is queued.") % {"job": jobs[name].title})
    return redirect("wiki:jobs")


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        found = list(faults())
    except DatabaseError:
        found = ["The database does not answer."]
    return JsonResponse({"ok": not found, "faults": found}, status=503 if found else 200)
