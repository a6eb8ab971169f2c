from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from jobrunner.models import Run
from jobrunner.runs import enqueue
from wiki import signals
from wiki.models import Attachment


@receiver(signals.files_changed, dispatch_uid="media_jobs.read_files")
def read_files(**kwargs: Any) -> None:
    """The next tick starts them. A message for each file of a large upload would hold up the queue for minutes."""
    queued = Run.objects.filter(state=Run.State.QUEUED).values_list("job", flat=True)
    for job in ("descriptions", "thumbnails", "extraction"):
        if job not in queued:
            enqueue(job)


@receiver(post_save, sender=Attachment, dispatch_uid="media_jobs.read_attachments")
def read_attachments(**kwargs: Any) -> None:
    enqueue("attachments")
