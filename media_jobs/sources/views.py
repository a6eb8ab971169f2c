from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from media_jobs.descriptions.actions import retry_not_found
from media_jobs.sources.forms import SourceForm
from media_jobs.sources.models import Source
from wiki.accounts.access import admin_required
from wiki.http import form_for
from wiki.types import SignedInRequest

MOST_TEST_VALUES = 5


@admin_required
def index(request: SignedInRequest) -> HttpResponse:
    return render(request, "media_jobs/sources.html", {"sources": Source.objects.all()})


@admin_required
def edit(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    """Saves the source, or tests it as it stands in the form, without saving."""
    from media_jobs.sources.search import look_up  # Only this page needs the matcher in a web process.

    source = get_object_or_404(Source, pk=pk) if pk else Source(position=Source.objects.count())
    form = form_for(request, SourceForm, instance=source)
    context: dict[str, object] = {"form": form, "source": source}
    if form.is_valid():
        if "test" not in request.POST:
            form.save()
            retry_not_found()
            return redirect("media_jobs:sources")
        paths = [line.strip() for line in source.test_values.splitlines() if line.strip()][:MOST_TEST_VALUES]
        context |= {"tested": True, "traces": [(look_up(source, path), source.suits(path)) for path in paths]}
    return render(request, "media_jobs/source.html", context)


@require_POST
@admin_required
@transaction.atomic
def move(request: SignedInRequest, pk: int) -> HttpResponse:
    sources = list(Source.objects.all())
    place = sources.index(get_object_or_404(Source, pk=pk))
    sources.insert(max(0, place + (-1 if "up" in request.POST else 1)), sources.pop(place))
    for position, source in enumerate(sources):
        source.position = position
    Source.objects.bulk_update(sources, ["position"])
    return redirect("media_jobs:sources")


@require_POST
@admin_required
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(Source, pk=pk).delete()
    return redirect("media_jobs:sources")
