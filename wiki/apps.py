from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class WikiConfig(AppConfig):
    name = "wiki"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        autodiscover_modules("wiki_hooks")
