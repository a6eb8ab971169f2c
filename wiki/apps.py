from datetime import timedelta

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register, register_sweep


class WikiConfig(AppConfig):
    name = "wiki"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from wiki import checks  # noqa: F401  These register system checks and signal receivers.
        from wiki.home import bookmarks  # noqa: F401
        from wiki.notifications import actions  # noqa: F401
        from wiki.pages import attached
        from wiki.resources import keeper, receivers  # noqa: F401
        from wiki.search import receivers as search_receivers  # noqa: F401
        from wiki.threads import discussions, rendering  # noqa: F401
        from wiki.transfer import ownership  # noqa: F401

        attached.keeper = keeper.ResourceKeeper()
        autodiscover_modules("wiki_hooks")
        register_sweep("wiki.search.index.sweep")
        register_sweep("wiki.resources.storage.remove_abandoned")
        register(Job("expiry", _("Post lifetime"), "wiki.threads.expiry.run", timedelta(minutes=15)))
        register(
            Job(
                "mail",
                _("Notification mail and digests"),
                "wiki.notifications.mail.run",
                timedelta(hours=1),
                time_limit=timedelta(minutes=5),
                quick=True,
            )
        )
        register(Job("search", _("Search index"), "wiki.search.index.run", timedelta(hours=1)))
        register(Job("server_folders", _("Server folders"), "wiki.resources.mounts.run", timedelta(minutes=2)))
        register(Job("imports", _("Uploaded exports"), "wiki.transfer.upload_job.run", timedelta(hours=1)))
        register(Job("deletions", _("Deleted groups and accounts"), "wiki.home.departures.run", timedelta(hours=1)))
