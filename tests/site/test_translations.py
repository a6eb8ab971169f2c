from datetime import UTC, datetime

import pytest
from babel.messages import Catalog

from scripts import translations
from wiki.accounts.profiles import LANGUAGES
from wiki.models import Profile
from wiki.threads.actions import start_thread
from wiki.threads.models import Thread


@pytest.mark.parametrize("app", translations.APPS)
def test_every_text_is_translated_and_compiled(app):
    """If this fails, run `make translations`."""
    messages = translations.messages_of(app)
    assert len(translations.locales()) == len(LANGUAGES) - 1
    for locale in translations.locales():
        catalog = translations.translated(messages, app, locale)
        assert list(translations.faults(catalog)) == []
        assert translations.po_file(app, locale).with_suffix(".mo").read_bytes() == translations.compiled(catalog)


@pytest.mark.parametrize(
    ("text", "broken"),
    [("Save", ""), ("%(n)s new", "%(m)s neu"), ("<b>Go</b>", "<b>Los"), ("Lock,Unlock", "Zu, fest,Auf")],
)
def test_a_missing_or_broken_translation_is_a_fault(text, broken):
    catalog = Catalog("de")
    catalog.add(text, broken)
    assert len(list(translations.faults(catalog))) == 1


@pytest.mark.parametrize(
    ("language", "heading"),
    [("de", "Deine Gruppen"), ("es", "Sus grupos"), ("fr", "Vos groupes"), ("zh-hans", "你的群组")],
)
def test_a_member_reads_the_site_in_their_language(cast, as_, language, heading):
    Profile.objects.update_or_create(user=cast.member, defaults={"language": language})
    assert heading in as_(cast.member).get("/").text


def test_the_languages_of_a_page_are_named_in_the_members_own(cast, as_):
    Profile.objects.update_or_create(user=cast.owner, defaults={"language": "zh-hans"})
    form = as_(cast.owner).get(f"/g/{cast.group.slug}/pages/new/").text
    assert '<option value="de">德语</option>' in form


@pytest.mark.parametrize(
    ("language", "month", "written"),
    [("en", 6, "28 Jun 2016"), ("fr", 6, "28 juin 2016"), ("fr", 7, "28 juil. 2016"), ("zh-hans", 6, "2016年6月28日")],
)
def test_a_date_is_written_as_the_members_language_writes_it(cast, as_, language, month, written):
    thread = start_thread(cast.member, cast.group, title="Tulip glasses", text="Why?")
    Thread.objects.filter(pk=thread.pk).update(last_activity=datetime(2016, month, 28, 12, tzinfo=UTC))
    Profile.objects.update_or_create(user=cast.member, defaults={"language": language})
    assert written in as_(cast.member).get("/threads/").text


@pytest.mark.parametrize("app", translations.APPS)
def test_french_quotation_marks_stay_on_the_line_of_their_words(app):
    texts = translations.po_file(app, "fr").read_text()
    assert "« " not in texts
    assert " »" not in texts
