import re
import sqlite3
import time
from contextlib import closing

import bcrypt
import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.core.management import CommandError

from recommender.models import Impression
from wiki.credits import ledger
from wiki.credits.models import Wallet
from wiki.models import Group, Notification, Page, Post, Resource, Thread
from wiki.transfer.yioop.folders import folder_name

NOW = int(time.time())


def hashed(password):
    return bcrypt.hashpw(password.encode(), bcrypt.gensalt(4)).decode().replace("$2b$", "$2y$")


TABLES = {
    "USERS(USER_ID, USER_NAME, EMAIL, PASSWORD, STATUS, CREATION_TIME)": [
        (1, "root", "root@dev.null", hashed(""), 1, "1600000000.5"),
        (3, "ann", "ann@example.org", hashed("it&#039;s &lt;me&gt;"), 1, "1600000001.5"),
        (4, "Member", "", hashed("theirs"), 1, None),
        (5, "suspended", "", hashed("out"), 3, None),
    ],
    "USER_ROLE(USER_ID, ROLE_ID)": [(1, 1)],
    "SOCIAL_GROUPS(GROUP_ID, GROUP_NAME, OWNER_ID, REGISTER_TYPE, MEMBER_ACCESS, POST_LIFETIME)": [
        (5, "Q&amp;A", 3, 4, 5, 3600),
        (6, "Unreadable", 3, 4, 1, -2),
        (51, "Paid", 3, 500, 5, -2),
    ],
    "USER_GROUP(USER_ID, GROUP_ID, STATUS)": [(4, 5, 1), (4, 6, 1), (99, 5, 1), (4, 99, 1)],
    "GROUP_ITEM(ID, PARENT_ID, GROUP_ID, USER_ID, TITLE, DESCRIPTION, PUBDATE, TYPE)": [
        (1, 1, 5, 3, "Expired", "old", 1600000000, 0),
        (2, 2, 5, 3, "Page created", "notice", NOW, 1),
        (3, 2, 5, 4, "-- Page created", "&#039;&#039;&#039;Bold&#039;&#039;&#039; 2*3*4 $5 or $6 [[Main]]", NOW, 0),
        (4, -5, 5, 99, "-- Joined", "welcome", NOW, 0),
    ],
    "GROUP_PAGE(ID, GROUP_ID, DISCUSS_THREAD, TITLE, PAGE, LOCALE_TAG)": [
        (178, 5, 0, "Main", "html", "fr-FR"),
        (179, 5, 2, "Main", "html", "en-US"),
        (180, 5, 0, "Deleted", "", "en-US"),
        (79, 51, 0, "Plans", "html", "en-US"),
    ],
    "GROUP_PAGE_HISTORY(PAGE_ID, EDITOR_ID, PAGE, PUBDATE)": [
        (178, 3, "Bonjour", 1),
        (179, 4, "toc=1\n\nEND_HEAD_VARSnew ((resource:a&amp;b.txt|a))", 20),
        (179, 3, "old", 10),
        (180, 3, "regretted", 1),
        (79, 3, "((resource:private.txt|p))", 1),
    ],
    "ITEM_IMPRESSION(USER_ID, ITEM_ID, ITEM_TYPE, VIEW_DATE)": [(3, 179, 2, 5), (3, 179, 2, 5), (2, 179, 2, 5)],
    "CREDIT_LEDGER(USER_ID, AMOUNT, BALANCE, TIMESTAMP)": [(3, 10, 10, 1), (3, 10, 10, 1)],
}


@pytest.fixture
def work(folder):
    name = folder_name("group5179key")
    uploads = {f"app/resources/{name[:3]}/{name}/{file}": "text" for file in ("a&amp;b.txt", "private.txt")}
    work = folder({"Profile.php": "nsdefine('AUTH_KEY', \"key\");", "data/public_default.db": "", **uploads})
    with closing(sqlite3.connect(work / "data/public_default.db")) as database, database:
        for table, rows in TABLES.items():
            database.execute(f"CREATE TABLE {table}")
            database.executemany(f"INSERT INTO {table.partition('(')[0]} VALUES ({','.join('?' * len(rows[0]))})", rows)
    return work


def test_passwords_work_and_no_account_is_taken_over(run, work, cast, client):
    run("import_yioop", work)

    assert client.post("/accounts/login/", {"login": "ann", "password": "it's <me>"}).status_code == 302
    assert not User.objects.get(username="ann").password.startswith("yioop")
    root = User.objects.get(username="root")
    assert not root.has_usable_password() and not root.is_superuser
    assert not authenticate(username="suspended", password="out")
    assert authenticate(username="member", password="member") == cast.member
    assert authenticate(username="Member-2", password="theirs")
    assert list(Group.objects.joined_by(cast.member)) == [cast.group]


def test_nothing_becomes_more_visible(run, work):
    run("import_yioop", work)

    member = User.objects.get(username="Member")
    assert [group.name for group in Group.objects.visible_to(member)] == ["Q&A"]
    assert {page.title for page in Page.objects.visible_to(member)} == {"Main", "Main (fr-FR)"}
    assert [file.name for file in Resource.objects.visible_to(member)] == ["a&b.txt"]
    assert not Post.objects.filter(text="old").exists()


def test_history_discussions_views_and_balances_arrive_once(run, work, client, mailoutbox):
    assert "Would add 4 accounts" in run("import_yioop", work, "--dry-run")
    assert not User.objects.exists() and not Impression.objects.exists()
    run("import_yioop", work)
    assert "Added nothing" in run("import_yioop", work)

    page = Page.objects.get(title="Main")
    assert list(page.revisions.order_by("number").values_list("author__username", flat=True)) == ["ann", "Member"]
    assert (
        list(Impression.objects.values_list("item_type", "item_id", "imported")) == [("page", str(page.pk), True)] * 2
    )
    assert ledger.balance(Wallet.of(User.objects.get(username="ann"))).imported == 20
    post = BeautifulSoup(client.get(page.discussion.get_absolute_url()).content, "lxml").select_one(".post .prose")
    assert (post.text.strip(), post.strong.text, post.a["href"]) == (
        "Bold 2*3*4 $5 or $6 Main",
        "Bold",
        page.get_absolute_url(),
    )
    assert list(Thread.objects.get(title="Joined").posts.order_by("number").values_list("number", "deleted")) == [
        (0, True),
        (1, False),
    ]
    assert not mailoutbox and not Notification.objects.exists()


def test_files_missed_for_want_of_the_key_arrive_later(run, work):
    (work / "Profile.php").unlink()
    assert "--auth-key" in run("import_yioop", work)
    assert "Added 2 files." in run("import_yioop", work, "--auth-key", "key")


@pytest.mark.parametrize("content", ["", "not a database at all"])
def test_something_else_is_refused(run, folder, content):
    with pytest.raises(CommandError, match="Yioop"):
        run("import_yioop", folder({"data/public_default.db": content}))


def test_a_real_site_renders_without_leftover_markup(run, shared, as_):
    assert "112 revisions, 105 pages" in run("import_yioop", shared / "data/yioop")

    alice = authenticate(username="alice", password="sample-alice")
    assert Thread.objects.visible_to(alice).filter(group__name="Vault").count() == 1
    assert "Très bon" in Page.objects.get(title="Review One").html
    assert Resource.objects.filter(name="Ocean's Edge.png").exists()
    assert "<td>wp-(?:content|includes)</td>" in Page.objects.get(title="CMS Detectors").html
    assert "&lt;b&gt;" not in Page.objects.get(title="Kinds of Summarizers").html
    leftovers = {}
    for page in Page.objects.all():
        shown = BeautifulSoup(page.html, "lxml")
        for verbatim in shown.select("pre, code, math, sub:has(math)"):  # The last is how its guide quotes embeds.
            verbatim.clear()
        if found := re.findall(
            r".{0,30}(?:\[\[|\]\]|\{\{|\}\}|\{\||\(\(resource|'''|==|&\w+;|_VARS).{0,30}", shown.text
        ):
            leftovers[page.title] = found
    assert leftovers == {}
