from jobrunner.runs import Progress
from media_jobs.each_file import work_through
from media_jobs.extraction.readers import reader_for, text_of
from wiki.core.decoding import in_child
from wiki.resources.models import Resource, ResourceText


def run(progress: Progress) -> None:
    work_through(
        "extraction",
        Resource.objects.filter(extracted=None),
        progress,
        read=_read,
        store=lambda resource, text: ResourceText(resource=resource, text=text or "").save(),
    )


def _read(resource: Resource) -> str:
    return in_child(text_of, resource.file, resource.media_type) if reader_for(resource.media_type) else ""
