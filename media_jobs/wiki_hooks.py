from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register
from media_jobs import receivers as file_receivers  # noqa: F401
from media_jobs.descriptions import receivers  # noqa: F401
from media_jobs.library import browsing
from media_jobs.library import receivers as library_receivers  # noqa: F401
from media_jobs.library import views as library
from wiki import hooks
from wiki.resources import extensions

hooks.add_urls("media_jobs.urls")
hooks.add_link("admin", "media_jobs:sources", _("Description sources"))
hooks.place_under("media_jobs:sources", "media_jobs:source_create", "media_jobs:source_edit")
hooks.fill_slot("folder", "media_jobs/lookup_switch.html")
hooks.fill_slot("description", "media_jobs/lookup_state.html")
hooks.fill_slot("group_tabs", "media_jobs/review_tab.html")

register(Job("library", _("Libraries"), "media_jobs.library.job.run", timedelta(hours=1)))
extensions.fronts.append(browsing.front)
extensions.surroundings.append(library.surroundings)
hooks.fill_slot("home", "media_jobs/library/continue.html")
hooks.fill_slot("tokens", "media_jobs/library/opds_help.html")
hooks.fill_slot("viewer", "media_jobs/read_button.html")

hooks.add_link("member", "media_jobs:reading", _("Reading"))
hooks.place_under("media_jobs:reading", "media_jobs:subscriptions", "media_jobs:reading_share")
hooks.fill_slot("group_tabs", "media_jobs/feeds_tab.html")
hooks.fill_slot("group_aside", "media_jobs/feed_trouble.html")
