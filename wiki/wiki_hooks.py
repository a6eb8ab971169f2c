from django.utils.translation import gettext_lazy as _

from wiki import hooks

hooks.add_link("main", "wiki:home", _("Home"))
hooks.add_link("main", "wiki:groups", _("Groups"))
hooks.add_link("admin", "wiki:site_settings", _("Site"))
hooks.add_link("admin", "wiki:jobs", _("Jobs"))
hooks.fill_slot("page_tabs", "wiki/threads/discussion_tab.html")
