import io
import re

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from wiki.accounts.actions import invite_first_admin
from wiki.groups.invitations import invite
from wiki.models import Invitation, SiteSettings, Token

PASSWORD = "a long test phrase"


def sign_up(name, link=None, **more):
    client = Client()
    if link:
        client.get(link)
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more)
    return User.objects.filter(username=name).first()


def test_sign_up_needs_an_invitation_which_works_once(cast, as_):
    assert sign_up("stranger") is None
    link = as_(cast.admin).post("/admin/people/", follow=True).context["link"]
    assert not sign_up("guest", link).is_superuser
    assert sign_up("second", link) is None
    assert "If you have used this one" in Client().get(link).text


def test_signing_up_is_offered_only_to_those_who_may(cast, as_, client, settings, mailoutbox):
    settings.WAYPOST_SENDS_MAIL = True

    def offered(client):
        client.post("/accounts/password/reset/", {"email": f"stranger{len(mailoutbox)}@example.org"})
        return ["/accounts/signup/" in text for text in (client.get("/accounts/login/").text, mailoutbox[-1].body)]

    assert offered(client) == [False, False]
    client.get(as_(cast.admin).post("/admin/people/", follow=True).context["link"])
    assert offered(client) == [True, False]
    site = SiteSettings.load()
    site.open_signup = True
    site.save()
    assert offered(Client()) == [True, True]


@pytest.mark.parametrize("sends_mail", [True, False])
def test_only_a_site_that_sends_mail_says_that_it_did(cast, as_, settings, sends_mail):
    settings.WAYPOST_SENDS_MAIL = sends_mail
    page = as_(cast.member).post("/accounts/email/", {"email": "m@example.org", "action_add": ""}, follow=True).text
    assert "m@example.org" in page and ("Confirmation email sent" in page) == sends_mail


def test_only_the_latest_first_admin_link_works(db):
    old, new = (f"/accounts/invitation/{invite_first_admin()}/" for _ in range(2))
    assert sign_up("early", old) is None
    assert sign_up("first", new).is_superuser
    assert invite_first_admin() is None


def reset_through(link):
    client = Client()
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})


def test_without_mail_an_admin_copies_a_reset_link(cast, as_, client):
    assert "Ask an admin" in client.get("/accounts/password/reset/").text
    reset_through(as_(cast.admin).post(f"/admin/people/{cast.member.pk}/reset-link/", follow=True).context["link"])
    assert client.login(username="member", password=PASSWORD)


def test_with_mail_members_reset_their_own_password(db, client, settings, mailoutbox):
    settings.WAYPOST_SENDS_MAIL = True
    member = User.objects.create_user("member", "member@example.org", "forgotten")
    member.emailaddress_set.create(email=member.email, verified=True)
    client.post("/accounts/password/reset/", {"email": "member@example.org"})
    reset_through(re.search(r"http\S+/key/\S+", mailoutbox[0].body)[0])
    assert client.login(username="member", password=PASSWORD)


def test_repeated_wrong_passwords_are_stopped(cast, client):
    for _ in range(6):
        client.post("/accounts/login/", {"login": "member", "password": "wrong"})
    assert "Too many" in client.post("/accounts/login/", {"login": "member", "password": "member"}).text


def test_sign_ups_from_one_address_are_limited(db, client):
    SiteSettings(pk=1, open_signup=True).save()
    assert [client.post("/accounts/signup/").status_code for _ in range(21)][-2:] == [200, 429]


def test_an_admin_sets_the_name_and_logo(cast, as_, client):
    image = io.BytesIO()
    Image.new("RGB", (500, 500), "red").save(image, "JPEG")
    as_(cast.admin).post("/admin/site/", {"name": "Our Place", "logo": ContentFile(image.getvalue(), "logo.jpg")})
    assert "Our Place" in client.get("/").text
    assert Image.open(io.BytesIO(b"".join(client.get("/logo")))).size == (192, 192)


def test_an_invitation_offers_its_address_and_ends_with_its_admins_powers(cast, client):
    url = reverse("invitation", args=[invite(cast.admin, "carol@example.org")])
    assert 'value="carol@example.org"' in client.get(url, follow=True).text
    User.objects.filter(pk=cast.admin.pk).update(is_active=False)
    assert client.get(url).status_code == 404


def test_an_unconfirmed_address_gives_its_holder_no_way_in_and_does_not_block_them(db, client, settings, mailoutbox):
    settings.WAYPOST_SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    SiteSettings(pk=1, open_signup=True).save()
    typist = sign_up("typist", email="ada@example.org")
    link = re.search(r"http\S+/confirm-email/\S+", mailoutbox[0].body)[0]
    client.post(link)
    client.force_login(sign_up("ada", email="ada@example.org"))
    client.post(link)
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert not typist.emailaddress_set.get().verified and "has confirmed that address" in mailoutbox[-1].body


def test_an_existing_member_is_asked_to_confirm_and_then_holds_the_address(db, client, settings, mailoutbox):
    settings.WAYPOST_SENDS_MAIL = True
    SiteSettings(pk=1, open_signup=True).save()
    ada = User.objects.create_user("ada", "ada@example.org", PASSWORD)
    home = client.post("/accounts/login/", {"login": "ada", "password": PASSWORD}, follow=True).text
    assert "Until you confirm ada@example.org" in home and "action_send" in client.get("/accounts/email/").text
    client.post("/accounts/email/", {"email": ada.email, "action_send": ""})
    client.post(re.search(r"http\S+/confirm-email/\S+", mailoutbox[0].body)[0])
    assert ada.emailaddress_set.get().verified and sign_up("other", email=ada.email) is None


@pytest.mark.parametrize(
    ("url", "form", "model", "name"),
    [("/admin/people/", {}, Invitation, "link"), ("/tokens/", {"name": "Script", "scope": "read"}, Token, "secret")],
)
def test_a_secret_is_made_once_and_shown_once(cast, as_, url, form, model, name):
    admin = as_(cast.admin)
    shown = admin.post(url, form, follow=True)
    assert shown.redirect_chain and "no-store" in shown["Cache-Control"]
    assert shown.context[name] not in admin.get(url).text and model.objects.count() == 1


def test_a_change_to_a_person_is_confirmed_and_refused_on_an_old_screen(cast, as_):
    admin, url = as_(cast.admin), f"/admin/people/{cast.member.pk}/change/"
    assert 'value="True False"' in admin.get("/admin/people/").text
    assert "member is suspended" in admin.post(url, {"action": "suspend", "shown": "True False"}, follow=True).text
    assert "Nothing was done" in admin.post(url, {"action": "promote", "shown": "True False"}, follow=True).text
    assert not User.objects.get(pk=cast.member.pk).is_superuser


def test_an_old_settings_page_does_not_open_a_site_that_was_closed(cast, as_):
    admin = as_(cast.admin)
    shown = re.search(r'name="shown" value="(\w+)"', admin.get("/admin/site/").text)[1]
    admin.post("/admin/site/", {"name": "Closed", "shown": shown})
    page = admin.post("/admin/site/", {"name": "Renamed", "visitors_may_read": "on", "shown": shown}).text
    assert "Another admin" in page and "Renamed" in page and not SiteSettings.load().visitors_may_read
