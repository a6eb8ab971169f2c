import pytest
from django.contrib.auth.models import User
from django.utils.text import slugify
from hypothesis import given
from hypothesis import strategies as st

from wiki.core.slugs import slug_of
from wiki.groups.actions import create_group
from wiki.models import Notification, SiteSettings
from wiki.pages.actions import create_page
from wiki.threads.actions import start_thread

PASSWORD = "a long test phrase"


@pytest.fixture
def olga(db):
    return User.objects.create_user("Ольга", password=PASSWORD)


@pytest.mark.parametrize("typed", ["Ольга", "ольга", "@ОЛЬГА"])
def test_a_name_is_found_however_it_is_capitalised(cast, as_, olga, typed):
    as_(cast.owner).post("/g/film-club/members/", {"person": typed, "action": "admit"})
    assert cast.group.memberships.filter(user=olga).exists()
    start_thread(cast.owner, cast.group, title="Hello", text="@" + typed.lstrip("@"))
    assert Notification.objects.filter(user=olga, verb="mentioned").count() == 1


def test_signing_in_ignores_the_case_of_any_script(olga, client):
    assert client.post("/accounts/login/", {"login": "ольга", "password": PASSWORD}).url == "/"


def sign_up(client, name):
    site = SiteSettings.load()
    site.open_signup = True
    site.save()
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ОЛЬГА", "already exists"),
        ("..", "needs a letter"),
        *[(f"Ольга{extra}", "only letters") for extra in ("\u200d", "\ufe0f", "\u034f", "\u3164", "/", " x")],
        ("\u093eर", "only letters"),
    ],
)
def test_a_username_that_would_mislead_is_refused(olga, client, name, reason):
    assert reason in sign_up(client, name).text


@pytest.mark.parametrize("name", ["सीता", "\u095bोया", "தமிழ்", "น้อง", "ශ්\u200dරී", "Adébáyọ̀"])
def test_a_name_with_vowel_signs_signs_up_signs_in_and_is_mentioned(cast, as_, client, name):
    User.objects.create_user(name[0])
    assert sign_up(client, name).status_code == 302
    person = User.objects.latest("pk")
    assert as_(cast.visitor).post("/accounts/login/", {"login": name, "password": PASSWORD}).url == "/"
    group = create_group(cast.owner, name="Open", join_rule="open")
    start_thread(cast.owner, group, title="Mail", text=f"{name}@member")
    start_thread(cast.owner, group, title="Hello", text=f"❤️@{name}.")
    assert [told.user for told in Notification.objects.filter(verb="mentioned")] == [person]


def test_lists_are_filtered_in_any_case(cast, as_, olga):
    create_group(cast.admin, name="Клуб (кино)")
    assert "Клуб" in as_(cast.admin).get("/groups/", {"q": "клуб ("}).text
    assert "Ольга" in as_(cast.admin).get("/admin/people/", {"q": "ольг"}).text


@pytest.mark.parametrize("name", ["हिन्दी", "தமிழ்", "น้อง"])
def test_an_address_keeps_its_vowel_signs(cast, as_, name):
    page = create_page(cast.owner, create_group(cast.owner, name=name, join_rule="open"), title=f"{name} ❤️")
    assert (page.group.slug, page.slug) == (name, name)
    assert as_(cast.owner).get(page.get_absolute_url()).status_code == 200


@given(st.text(st.characters(max_codepoint=0x8FF), max_size=20))
def test_other_addresses_are_as_django_makes_them(name):
    assert slug_of(name) == slugify(name.replace(".", " ").replace("/", " "), allow_unicode=True)
