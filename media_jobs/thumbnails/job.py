from jobrunner.runs import Progress
from media_jobs.each_file import work_through
from media_jobs.thumbnails.pictures import FFMPEG, picture_of
from wiki.resources.artwork import set_thumbnail
from wiki.resources.models import Resource


def run(progress: Progress) -> None:
    if not FFMPEG:
        progress.errors.append("Videos get no thumbnails, as ffmpeg is not installed.")
    without_picture = Resource.objects.filter(thumbnail=None, poster=0)
    work_through("thumbnails", without_picture, progress, read=picture_of, store=set_thumbnail)
