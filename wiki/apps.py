from datetime import timedelta

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register


class WikiConfig(AppConfig):
    name = "wiki"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        autodiscover_modules("wiki_hooks")
        register(Job("expiry", _("Post lifetime"), "wiki.threads.expiry.run", timedelta(minutes=15)))
