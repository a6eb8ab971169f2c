from datetime import timedelta

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register


class WikiRecommenderConfig(AppConfig):
    name = "recommender.contrib.wiki"
    label = "recommender_wiki"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        hour = timedelta(hours=1)
        register(Job("similar_groups", _("Similar groups"), f"{self.name}.discover.similar_job.run", hour))
        register(Job("popularity", _("Popular and rising"), f"{self.name}.discover.popularity_job.run", hour / 3))
        register(Job("insights", _("Insights"), f"{self.name}.insights.job.run", hour))
        register(Job("report", _("Recommender report"), f"{self.name}.insights.report_job.run", timedelta(days=1)))
