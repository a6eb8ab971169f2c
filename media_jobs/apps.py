from datetime import timedelta

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register


class MediaJobsConfig(AppConfig):
    name = "media_jobs"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        register(Job("descriptions", _("Description Update"), "media_jobs.descriptions.job.run", timedelta(hours=1)))
        register(Job("thumbnails", _("Thumbnails"), "media_jobs.thumbnails.job.run", timedelta(hours=1)))
        register(Job("extraction", _("Text in files"), "media_jobs.extraction.job.run", timedelta(hours=1)))
