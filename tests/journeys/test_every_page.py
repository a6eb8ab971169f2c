"""Each page that the access rules know, on the sample site: axe in both themes, no sideways scroll, and its weight."""

import re

import pytest
from django.urls import NoReverseMatch, reverse

from tests.access.test_every_url import ROUTES
from tests.support import eventually
from tests.support.live import LiveSite

pytestmark = pytest.mark.browser

IN_THE_SAMPLE = {"group.slug": "commons", "page.slug": "films", "reply.number": 1}  # Otherwise, the first row.
LONG_NAMES = """
    word = "Donaudampfschifffahrtsgesellschaftskapitaensmuetze"
    User.objects.filter(username="librarian").update(username=word)
    Group.objects.filter(slug="commons").update(name=word)
    Page.objects.filter(slug="films").update(title=word)
    Thread.objects.filter(pk=1).update(title=word)
"""
TRANSFERRED = "return performance.getEntries().filter(e => e.initiatorType != 'img').map(e => e.transferSize || 0)"


@pytest.fixture(scope="module")
def sample(tmp_path_factory, way):
    with LiveSite(tmp_path_factory.mktemp("sample"), "demo") as site:
        eventually(lambda: "recommend: " in site.log, 90)
        site.environment["WAYPOST_DATA"] = str(site.data / "demo")  # For commands.
        site.sign_in = re.search(r"Sign in as (\S+) with the password (\S+)", site.log).groups()
        yield site


def pages_of(site):
    session, paths = site.session(*site.sign_in), ["/g/commons/p/about-this-sample/", "/search/?q=moon"]
    for route in ROUTES:
        arguments = [word[1:] if word[0] == "=" else IN_THE_SAMPLE.get(word, 1) for word in route.arguments.split()]
        try:
            path = reverse(route.name, args=arguments)
        except NoReverseMatch:
            continue
        if route.method == "get" and not route.name.startswith("wiki_api:"):
            response = session.get(site.url + path, allow_redirects=False)
            paths += [path] * (response.status_code == 200 and 'class="waypost"' in response.text)
    return list(dict.fromkeys(paths))


def test_every_page_is_accessible_and_fits_a_phone(sample, browser):
    browser.open(f"{sample.url}/accounts/login/")
    browser.audit()
    browser.sign_in(sample, *sample.sign_in)
    sample.shell(LONG_NAMES)
    paths, faults = pages_of(sample), []
    for path in paths:
        browser.look("phone")
        browser.open(sample.url + path)
        browser.shoot()
        if browser.driver.execute_script(
            "const page = document.documentElement; return page.scrollWidth > page.clientWidth"
        ):
            faults.append(f"{path} scrolls sideways")
        try:
            browser.audit()
        except AssertionError as fault:
            faults.append(str(fault).splitlines()[0])
    assert len(paths) > 40 and not faults, "\n".join(faults)


@pytest.mark.parametrize("path", ["/", "/t/1/", "/g/commons/p/films/"])
def test_a_first_view_transfers_under_100_kb(sample, browser, path):
    browser.open(f"{sample.url}/health")
    browser.driver.add_cookie({"name": "sessionid", "value": sample.session(*sample.sign_in).cookies["sessionid"]})
    browser.open(sample.url + path)
    assert 10_000 < sum(browser.driver.execute_script(TRANSFERRED)) < 100_000
