from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "wiki.site"
    label = "waypost_site"

    def ready(self) -> None:
        from wiki.site import celery  # noqa: F401  Makes it the app that shared tasks bind to.
