from django.utils.translation import gettext_lazy as _

from wiki import hooks

hooks.add_link("admin", "people", _("People"))
hooks.add_link("account", "account_email", _("Email address"))
hooks.add_link("account", "account_change_password", _("Password"))
hooks.fill_slot("account_menu", "waypost_site/sign_out.html")
