from jobrunner.runs import Progress
from media_jobs.each_file import work_through
from media_jobs.library import covers
from media_jobs.thumbnails.pictures import FFMPEG, can_draw, picture_of
from wiki.core.decoding import in_child
from wiki.resources.artwork import set_thumbnail
from wiki.resources.models import Resource


def run(progress: Progress) -> None:
    if not FFMPEG:
        progress.errors.append("Videos get no thumbnails, as ffmpeg is not installed.")
    without_picture = Resource.objects.filter(thumbnail=None, poster=0)
    work_through("thumbnails", without_picture, progress, read=_draw, store=set_thumbnail)
    covers.lend()


def _draw(resource: Resource) -> bytes | None:
    return in_child(picture_of, resource.file, resource.media_type) if can_draw(resource.media_type) else None
