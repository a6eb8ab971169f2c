from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "wiki.site"
    label = "waypost_site"

    def ready(self) -> None:
        # These register a signal receiver, and the Celery app that shared tasks bind to.
        from wiki.site import addresses, celery  # noqa: F401
