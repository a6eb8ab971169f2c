from tests.access.routes import ADMINS, EVERYONE, NOBODY, SIGNED_IN, Route
from wiki.groups.invitations import invite
from wiki.models import Invitation


def furnish(world):
    world.invitation_token = invite(world.admin, "")
    world.invitation = Invitation.objects.get(groups=None)


ROUTES = [
    Route("invitation", EVERYONE, "invitation_token"),
    Route("wiki:health", EVERYONE),
    Route("people", ADMINS),
    Route("reset_link", ADMINS, "member.pk", "post"),
    Route("withdraw_invitation", ADMINS, "invitation.pk", "post"),
    Route("change_person", ADMINS, "member.pk", "post"),
    Route("delete_account", SIGNED_IN),
    Route("mfa_index", SIGNED_IN),
    Route("mfa_authenticate", SIGNED_IN),
    Route("mfa_reauthenticate", SIGNED_IN),
    Route("mfa_activate_totp", SIGNED_IN),
    Route("mfa_deactivate_totp", NOBODY),  # Nobody in this world has codes.
    Route("mfa_view_recovery_codes", NOBODY),
    Route("mfa_generate_recovery_codes", SIGNED_IN),
    Route("mfa_download_recovery_codes", NOBODY),
    Route("socialaccount_connections", SIGNED_IN),
    Route("socialaccount_login_cancelled", EVERYONE),
    Route("socialaccount_login_error", NOBODY),
    Route("socialaccount_signup", NOBODY),
    Route("account_login", EVERYONE),
    Route("account_logout", EVERYONE),
    Route("account_signup", EVERYONE),
    Route("account_inactive", EVERYONE),
    Route("account_reauthenticate", SIGNED_IN),
    Route("account_request_reauthentication_code", SIGNED_IN),
    Route("account_confirm_reauthentication_code", SIGNED_IN),
    Route("account_email", SIGNED_IN),
    Route("account_email_verification_sent", EVERYONE),
    Route("account_confirm_email", SIGNED_IN, "=key"),
    Route("account_confirm_login_code", SIGNED_IN),
    Route("account_change_password", SIGNED_IN),
    Route("account_set_password", SIGNED_IN),
    Route("account_reset_password", EVERYONE),
    Route("account_reset_password_done", EVERYONE),
    Route("account_reset_password_from_key", EVERYONE, "=1 =key"),
    Route("account_reset_password_from_key_done", EVERYONE),
]
