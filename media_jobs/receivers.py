from typing import Any

from django.dispatch import receiver

from jobrunner.tasks import run_soon
from wiki import signals


@receiver(signals.files_changed, dispatch_uid="media_jobs.read_files")
def read_files(**kwargs: Any) -> None:
    run_soon("thumbnails")
    run_soon("extraction")
