from django.utils import timezone

from jobrunner.runs import Progress
from wiki.threads.actions import erase
from wiki.threads.models import Post


def run(progress: Progress) -> None:
    """Erase posts that have outlived their group's post lifetime. Readers stopped seeing them on the minute."""
    while post := Post.objects.filter(expires__lte=timezone.now()).first():
        erase(post)
        progress.counts["posts erased"] += 1
