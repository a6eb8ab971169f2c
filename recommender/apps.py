from datetime import timedelta

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register


class RecommenderConfig(AppConfig):
    name = "recommender"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        register(Job("recommend", _("Recommendations"), "recommender.job.run", every=timedelta(hours=1)))
