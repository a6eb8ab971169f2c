from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from media_jobs.outbound import contact
from media_jobs.sources import exchange
from media_jobs.sources.actions import import_sources, save_source
from media_jobs.sources.forms import ImportForm, SourceForm
from media_jobs.sources.models import Source
from wiki.accounts.access import admin_required
from wiki.core.http import form_for
from wiki.core.types import SignedInRequest


@admin_required
def index(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, ImportForm)
    if form.is_valid():
        import_sources(request.user, form.cleaned_data["file"])
        return redirect("media_jobs:sources")
    context = {"sources": Source.objects.all(), "form": form, "contact": contact()}
    return render(request, "media_jobs/sources.html", context)


@admin_required
def export(request: SignedInRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="sources.json"'}
    return HttpResponse(exchange.dump(Source.objects.all()), "application/json", headers=headers)


@sensitive_post_parameters("api_key")
@admin_required
def edit(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    """Saves the source, or tests it as it stands in the form, without saving."""
    source = get_object_or_404(Source, pk=pk) if pk else Source()
    form = form_for(request, SourceForm, instance=source)
    context: dict[str, object] = {"form": form, "source": source}
    if form.is_valid():
        if "test" not in request.POST:
            save_source(request.user, source)
            return redirect("media_jobs:sources")
        from media_jobs.sources.trials import trials_of  # With lxml, which a web process loads only when it must.

        context |= {"tested": True, "trials": trials_of(source)}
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
