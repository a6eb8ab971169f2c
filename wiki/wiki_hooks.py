from django.utils.translation import gettext_lazy as _

from wiki import hooks

hooks.add_link("main", "wiki:home", _("Home"))
hooks.add_link("main", "wiki:groups", _("Groups"))
hooks.add_link("admin", "wiki:site_settings", _("Site"))
hooks.add_link("admin", "wiki:jobs", _("Jobs"))
hooks.fill_slot("page_tabs", "wiki/threads/discussion_tab.html")
hooks.add_link("account", "wiki:notification_settings", _("Notification settings"))
hooks.fill_slot("topbar", "wiki/search/box.html")
hooks.fill_slot("topbar", "wiki/notifications/bell.html")
hooks.fill_slot("group_actions", "wiki/notifications/watch.html")
hooks.fill_slot("thread_actions", "wiki/notifications/watch.html")
hooks.fill_slot("page_actions", "wiki/notifications/watch.html")
hooks.add_link("account", "wiki:tokens", _("Tokens"))
hooks.add_link("account", "wiki:your_data", _("Your data"))
hooks.api_routers += [f"wiki.{subject}.api.router" for subject in ("groups", "threads", "pages", "resources", "search")]
hooks.fill_slot("group_settings", "wiki/pages/front_setting.html")
hooks.fill_slot("group_settings", "wiki/transfer/export.html")
hooks.place_under("wiki:pages", "wiki:recent_changes", "wiki:trash", "wiki:page", "wiki:page_find")
hooks.place_under("wiki:group_edit", "wiki:group_delete", "wiki:group_front")
hooks.place_under("wiki:page", "wiki:page_backlinks", "wiki:page_rename")
hooks.place_under("wiki:page_history", "wiki:page_revision", "wiki:page_diff")
