from typing import Any

from django.dispatch import receiver

from jobrunner.runs import enqueue
from wiki import signals


@receiver(signals.files_changed, dispatch_uid="media_jobs.read_files")
def read_files(**kwargs: Any) -> None:
    """The next tick starts them. A message for each file of a large upload would hold up the queue for minutes."""
    enqueue("thumbnails")
    enqueue("extraction")
