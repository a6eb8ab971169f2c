from datetime import timedelta

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register
from media_jobs.sources.presets import install


class MediaJobsConfig(AppConfig):
    name = "media_jobs"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        post_migrate.connect(install, self, dispatch_uid="media_jobs.presets")
        register(Job("descriptions", _("Description Update"), "media_jobs.descriptions.job.run", timedelta(hours=1)))
        register(Job("thumbnails", _("Thumbnails"), "media_jobs.thumbnails.job.run", timedelta(hours=1)))
        register(Job("extraction", _("Text in files"), "media_jobs.extraction.job.run", timedelta(hours=1)))
        register(
            Job("attachments", _("Text in attachments"), "media_jobs.extraction.attachments.run", timedelta(hours=1))
        )
        register(Job("feeds", _("Feeds"), "media_jobs.feeds.job.run", timedelta(minutes=10)))
