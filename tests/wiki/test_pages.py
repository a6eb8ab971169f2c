import pytest

from wiki.pages.actions import create_page


@pytest.fixture
def page(cast):
    return create_page(cast.owner, cast.group, title="Rules", text="Be **kind**.")


def edit(client, page, text, base):
    return client.post(page.get_absolute_url() + "edit/", {"text": text, "base": base, "kind": "standard"})


def test_reverting_adds_a_revision(cast, as_, page):
    client = as_(cast.member)
    edit(client, page, "Be rude.", 1)
    assert "<strong>kind</strong>" in client.post(page.get_absolute_url() + "history/1/revert/", follow=True).text
    assert page.revisions.count() == 3


def test_a_conflicting_save_loses_neither_text(cast, as_, page):
    edit(as_(cast.owner), page, "Be first.", 1)
    response = edit(as_(cast.member), page, "Be second.", 1)
    assert response.status_code == 409
    assert "Be first." in response.text and "Be second." in response.text


def test_scripts_stay_text(cast, as_, page):
    edit(as_(cast.owner), page, "<script>alert(1)</script> [x](javascript:alert(1))", 1)
    html = as_(cast.owner).get(page.get_absolute_url()).text
    assert "<script>alert" not in html and 'href="javascript' not in html
