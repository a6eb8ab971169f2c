from django.db.models import QuerySet
from django.utils import timezone

from jobrunner.runs import Progress
from wiki.core.batches import in_batches
from wiki.threads.actions import erase_each
from wiki.threads.models import Post


def run(progress: Progress) -> None:
    """Erase posts that have outlived their group's post lifetime. Readers stopped seeing them on the minute."""
    due = Post.objects.filter(expires__lte=timezone.now())

    def erase(posts: QuerySet[Post]) -> None:
        progress.counts["posts erased"] += posts.count()
        erase_each(posts)

    for _batch in in_batches(due, erase):
        pass
