"""Description Update (Patel 2022, section IV.D)."""

from django.db import transaction

from jobrunner.runs import Progress
from media_jobs.descriptions import backlog
from media_jobs.descriptions.models import Lookup, LookupSwitch
from media_jobs.sources.models import Source
from media_jobs.sources.search import look_up
from wiki.models import Resource
from wiki.resources.models import LONGEST_DESCRIPTION


def run(progress: Progress) -> None:
    backlog.read_lists()
    sources, ids = list(Source.objects.all()), list(backlog.waiting().order_by("pk").values_list("pk", flat=True))
    progress.begin("Describing", len(ids))
    for pk in ids:
        if resource := backlog.waiting().select_related("page").filter(pk=pk).first():
            lookup, description = _find(resource, sources, progress)
            _store(lookup, description)
            progress.counts[lookup.state.replace("_", " ")] += 1
        progress.done += 1
    backlog.rebuild_lists()


def _find(resource: Resource, sources: list[Source], progress: Progress) -> tuple[Lookup, str]:
    if not LookupSwitch.objects.filter(page=resource.page_id, on=True).exists():
        return Lookup(resource=resource, state=Lookup.State.OFF), ""
    state, path = Lookup.State.NOT_FOUND, f"{resource.page.title}/{resource.path}"
    for source in (source for source in sources if source.suits(path)):
        trace = look_up(source, path)
        if trace.choice and trace.fields:
            found = Lookup(resource=resource, state=Lookup.State.MATCHED, source_name=source.name, url=trace.choice.url)
            return found, trace.description[:LONGEST_DESCRIPTION]
        if trace.error:
            progress.errors.append(f"{source}: {trace.error}")
            state = Lookup.State.DEFERRED
    return Lookup(resource=resource, state=state), ""


@transaction.atomic
def _store(lookup: Lookup, description: str) -> None:
    """Unless somebody has described or deleted the file meanwhile."""
    if resource := Resource.objects.select_for_update().filter(pk=lookup.pk, description="").first():
        lookup.save()
        if description:
            resource.description = description
            resource.save(update_fields=["description"])
