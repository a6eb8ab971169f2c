from jobrunner.runs import Progress
from media_jobs.each_file import work_through
from media_jobs.extraction.readers import text_of
from wiki.resources.models import Resource, ResourceText


def run(progress: Progress) -> None:
    work_through(
        "extraction",
        Resource.objects.filter(extracted=None),
        progress,
        read=lambda resource: text_of(resource.file, resource.media_type),
        store=lambda resource, text: ResourceText(resource=resource, text=text or "").save(),
    )
