import io
import json
import re
import zipfile
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from wiki.groups import actions as groups
from wiki.groups.forms import InvitationForm
from wiki.home.departures import delete_account
from wiki.models import Group, Invitation, Post, Profile, SiteSettings
from wiki.threads.actions import start_thread

PASSWORD = "a long test phrase"
INVITE = "/g/film-club/invite/"


def photo():
    exif = Image.Exif()
    exif[0x010F] = "Telltale camera"
    Image.new("RGB", (900, 400), "teal").save(file := io.BytesIO(), "JPEG", exif=exif)
    return SimpleUploadedFile("me.jpg", file.getvalue())


def test_a_profile_names_posts_is_downloaded_and_goes_with_the_account(cast, as_, django_capture_on_commit_callbacks):
    member = as_(cast.member)
    member.post("/profile/", {"name": "Mia <b>", "about": "I like noir.", "picture": photo()})
    thread = start_thread(cast.member, cast.group, title="Hello", text="Hello @Owner and @nobody")
    page = as_(cast.owner).get(thread.get_absolute_url()).text
    assert '<a class="person" href="/u/member/">Mia &lt;b&gt;</a>' in page
    assert 'href="/u/owner/"' in Post.objects.get().html and "/u/nobody/" not in page
    picture = b"".join(member.get("/u/member/picture"))
    assert Image.open(io.BytesIO(picture)).size == (160, 160) and b"Telltale" not in picture
    archive = zipfile.ZipFile(io.BytesIO(b"".join(member.post("/your-data/"))))
    assert json.loads(archive.read("profile.json"))[0]["about"] == "I like noir."
    assert archive.read("picture.webp") == picture
    file = Profile.objects.get().picture_file
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(cast.member, erase_posts=False)
    assert not file.exists() and not Profile.objects.exists()


def test_a_refused_profile_keeps_what_was_typed(cast, as_):
    member = as_(cast.member)
    page = member.post("/profile/", {"about": "Kept", "picture": SimpleUploadedFile("me.jpg", b"text")}).text
    assert "not a picture" in page and "Kept" in page
    assert "has changed since" in member.post("/profile/", {"about": "Kept", "shown": "older"}).text
    assert not Profile.objects.exists()


def test_a_profile_shows_only_what_its_reader_may_read(cast, as_, client):
    start_thread(cast.member, cast.group, title="Private plans", text="Hush")
    assert client.get("/u/member/").status_code == 404
    start_thread(cast.member, groups.create_group(cast.member, name="Open", join_rule="open"), title="Hi all", text="x")
    for reader in (client, as_(cast.outsider), as_(cast.admin)):
        page = reader.get("/u/member/").text
        assert "Hi all" in page and "Private plans" not in page and "Film Club" not in page
    assert "Private plans" in as_(cast.owner).get("/u/member/").text


def test_each_member_has_a_language_and_a_time_zone(cast, as_):
    thread = start_thread(cast.owner, cast.group, title="Late", text="Late")
    Post.objects.update(created=datetime(2020, 3, 1, 23, tzinfo=UTC))
    member = as_(cast.member)
    member.post("/profile/", {"language": "de", "time_zone": "Asia/Tokyo"})
    page = member.get(thread.get_absolute_url()).text
    assert 'lang="de"' in page and re.search(r">2\.? Mär", page)
    assert "1 Mar 2020" in as_(cast.owner).get(thread.get_absolute_url()).text


def test_members_see_each_other_but_not_who_is_banned(cast, as_):
    member = as_(cast.member)
    page = member.get("/g/film-club/members/").text
    assert "/u/owner/" in page and "/u/banned/" not in page and 'value="ban"' not in page
    assert member.post("/g/film-club/members/", {"person": "outsider", "action": "admit"}).status_code == 403


def test_a_mention_suggests_only_people_who_may_read(cast, as_):
    def suggested(typed):
        people = as_(cast.owner).get("/g/film-club/mentionable/", {"q": typed}).json()["people"]
        return [person["username"] for person in people]

    Profile.objects.create(user=cast.member, name="Émile")
    assert (suggested(""), suggested("émi"), suggested("out")) == (["member"], ["member"], [])
    groups.update_group(cast.owner, cast.group, join_rule="open")
    assert (suggested(""), suggested("out"), suggested("ban")) == (["member"], ["outsider"], [])


def sign_up(name, link):
    client = Client()
    for button in re.findall(r"/accounts/invitation/[^/]+/", client.get(link).text):
        client.get(button)
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    return User.objects.filter(username=name).first()


def link_of(cast, as_, **form):
    return as_(cast.owner).post(INVITE, {"groups": cast.group.pk} | form, follow=True).context["link"]


def test_one_link_admits_newcomers_and_members_up_to_its_limit(cast, as_):
    link = link_of(cast, as_, uses=2)
    assert as_(cast.banned).post(link).status_code == 404
    assert as_(cast.member).post(link).url == "/g/film-club/"
    for _twice in range(2):
        as_(cast.outsider).post(link)
    for person in (cast.outsider, sign_up("guest", link)):
        assert list(Group.objects.joined_by(person)) == [cast.group]
    assert sign_up("third", link) is None and not Group.objects.joined_by(cast.banned)


@pytest.mark.parametrize("end", ["expiry", "withdrawal", "loss of the post", "closed site"])
def test_a_link_ends(cast, as_, end):
    link = link_of(cast, as_, uses=9)
    match end:
        case "expiry":
            Invitation.objects.update(expires=timezone.now())
        case "withdrawal":
            as_(cast.owner).post(f"{INVITE}{Invitation.objects.get().pk}/withdraw/")
        case "loss of the post":
            groups.transfer(cast.owner, cast.group, cast.member)
            groups.remove(cast.member, cast.group, cast.owner)
        case "closed site":
            SiteSettings(pk=1, moderators_may_invite=False).save()
    assert sign_up("guest", link) is None


def test_each_address_of_a_list_is_mailed_its_own_link(cast, as_, settings, mailoutbox):
    settings.WAYPOST_SENDS_MAIL = True
    owner, form = as_(cast.owner), {"groups": cast.group.pk}
    assert "not email addresses: bo@" in owner.post(INVITE, form | {"addresses": "al@example.org, bo@"}).text
    addresses = '"Lee, Al" <al@example.org>; bo@example.org\nAL@example.org'
    assert "2 invitations were sent" in owner.post(INVITE, form | {"addresses": addresses}, follow=True).text
    links = [re.search(r"http\S+", mail.body)[0] for mail in mailoutbox]
    assert Group.objects.joined_by(sign_up("al", links[0])) and not sign_up("again", links[0])
    assert sign_up("bo", links[1])


@given(st.lists(st.from_regex(r"[a-z][a-z0-9+_]{0,8}@example\.org", fullmatch=True), unique=True), st.data())
def test_addresses_are_found_however_they_are_separated(addresses, data):
    shapes = st.sampled_from(["{},", "{};", "{}\r\n", "Ann Lee\t{}\n", "Ann <{}>, ", "{} "])
    form = InvitationForm(
        {"addresses": "".join(data.draw(shapes).format(one) for one in addresses)}, groups=Group.objects.none()
    )
    assert form.is_valid() and form.cleaned_data["addresses"] == addresses
