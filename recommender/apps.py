from datetime import timedelta

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register, register_sweep


class RecommenderConfig(AppConfig):
    name = "recommender"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from recommender import checks  # noqa: F401

        register(Job("recommend", _("Recommendations"), "recommender.job.run", every=timedelta(hours=1)))
        register_sweep("recommender.live.sweep")
        autodiscover_modules("recommendations")
