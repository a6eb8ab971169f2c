from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import Job, register
from wiki import hooks

register(Job("backup_scraps", _("Interrupted backups"), "wiki.transfer.scratch.run", timedelta(days=1)))
register(Job("backups", _("Scheduled backups"), "wiki.site.backups.run", timedelta(hours=1)))
hooks.add_link("admin", "overview", _("Overview"))
hooks.add_link("admin", "people", _("People"))
hooks.place_under("people", "reset_link")
hooks.add_link("account", "account_email", _("Email address"))
hooks.add_link("account", "account_change_password", _("Password"))
hooks.add_link("account", "mfa_index", _("Two-factor codes"))
if getattr(settings, "SOCIALACCOUNT_PROVIDERS", None):
    hooks.add_link("account", "socialaccount_connections", _("Single sign-on"))
hooks.fill_slot("account_menu", "waypost_site/sign_out.html")
hooks.fill_slot("your_data", "waypost_site/delete_account_link.html")
hooks.fill_slot("invitation", "waypost_site/sign_up_button.html")
