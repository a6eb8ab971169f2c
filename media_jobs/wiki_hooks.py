from django.utils.translation import gettext_lazy as _

from media_jobs import receivers as file_receivers  # noqa: F401
from media_jobs.descriptions import receivers  # noqa: F401
from wiki import hooks

hooks.add_urls("media_jobs.urls")
hooks.add_link("admin", "media_jobs:sources", _("Description sources"))
hooks.place_under("media_jobs:sources", "media_jobs:source_create", "media_jobs:source_edit")
hooks.fill_slot("folder", "media_jobs/lookup_switch.html")
hooks.fill_slot("description", "media_jobs/lookup_state.html")
hooks.fill_slot("group_tabs", "media_jobs/review_tab.html")

hooks.add_link("member", "media_jobs:reading", _("Reading"))
hooks.place_under("media_jobs:reading", "media_jobs:subscriptions", "media_jobs:reading_share")
hooks.fill_slot("group_tabs", "media_jobs/feeds_tab.html")
hooks.fill_slot("group_aside", "media_jobs/feed_trouble.html")
