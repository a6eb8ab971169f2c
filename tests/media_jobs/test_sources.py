import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from hypothesis import given
from hypothesis import strategies as st

from media_jobs import outbound
from media_jobs.models import Source
from media_jobs.outbound import Fetched, FetchError, fetch
from media_jobs.sources import exchange
from media_jobs.sources.client import Client
from media_jobs.sources.documents import parse, texts
from tests.media_jobs.library import after_job, catalogue
from tests.support.stand_in import StandIn


@pytest.fixture
def save(cast, as_, library, stand_in):
    def post(**changes):
        data = catalogue(stand_in) | {"enabled": True, "language": "en", "fetch_detail": True} | changes
        return as_(cast.admin).post(f"/admin/sources/{library.source.pk}/", data)

    return post


@pytest.mark.parametrize("xpath", ["//li[", "document('/etc/hostname')", "//li[exsl:document('x')]"])
def test_a_bad_xpath_is_refused(save, xpath):
    assert "is not a valid XPath" in save(year_xpath=xpath).text


def test_the_key_is_sent_to_its_host_and_shown_nowhere(cast, as_, save, film, library, stand_in):
    save(api_key="s3cr3t", api_key_parameter="key")
    pages = [save(api_key_parameter="key", test="", test_values="Metropolis.mkv")]
    assert "/find?q=Metropolis&key=s3cr3t" in stand_in.requests and "Chosen" in pages[0].text
    pages += [as_(cast.admin).get(f"/admin/sources/{end}") for end in ("", "export/", f"{library.source.pk}/")]
    assert not any("s3cr3t" in page.text for page in pages)
    assert "needs a key" in save(api_key_parameter="key", url="http://127.0.0.1:9/?q=").text


def test_sources_survive_export_and_import(cast, as_, library):
    admin = as_(cast.admin)
    exported = admin.get("/admin/sources/export/").content
    Source.objects.all().delete()
    for _ in range(2):
        admin.post("/admin/sources/", {"file": ContentFile(exported, "sources.json")})
    assert admin.get("/admin/sources/export/").content == exported
    assert "Source 1: url" in admin.post("/admin/sources/", {"file": ContentFile(b'[{"name": "x"}]', "x.json")}).text


def test_a_new_layout_is_flagged_and_its_repair_retries_the_files(cast, as_, save, film):
    save(item_xpath="//tr", test_values="Metropolis.mkv")
    assert after_job(film)[0] == "not_found"
    assert "Has its layout changed?" in as_(cast.admin).get("/admin/sources/").text
    save()
    assert after_job(film)[0] == "matched"
    assert "Has its layout changed?" not in as_(cast.admin).get("/admin/sources/").text


def test_an_import_keeps_namesakes_and_leaves_a_source_without_its_key_off(cast, as_, library, stand_in):
    rows = [catalogue(stand_in) | {"name": "Twin"}, catalogue(stand_in) | {"name": "Twin", "api_key_parameter": "key"}]
    for _ in range(2):
        as_(cast.admin).post("/admin/sources/", {"file": ContentFile(json.dumps(rows).encode(), "sources.json")})
    assert [source.enabled for source in Source.objects.filter(name="Twin")] == [True, False]


@pytest.mark.parametrize(
    ("field", "value"), [("delay_seconds", float("nan")), ("language", "ｅｎ"), ("language", "e\nn")]
)
def test_a_value_that_would_break_every_request_is_refused(stand_in, field, value):
    with pytest.raises(ValidationError, match=f"Source 1: {field}"):
        exchange.load(json.dumps([catalogue(stand_in) | {field: value}]).encode())


def client_of(stand_in, **changes):
    return Client(Source(**catalogue(stand_in) | {"is_api": True} | changes), use_disk=False)


def test_separate_clients_share_a_hosts_pace(stand_in):
    started = time.monotonic()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda n: client_of(stand_in, delay_seconds=0.2).page(f"{stand_in.url}/{n}"), range(4)))
    assert time.monotonic() - started >= 0.6


def test_retry_after_holds_every_client_back(stand_in):
    stand_in.answer("/busy", status=429, headers={"Retry-After": "600"})
    for path in ("/busy", "/find"):
        with pytest.raises(FetchError):
            client_of(stand_in).page(stand_in.url + path)
    assert stand_in.requests == ["/busy"]


def test_only_the_sources_own_private_host_is_allowed(stand_in):
    with StandIn() as other, pytest.raises(FetchError, match="private network"):
        stand_in.answer("/away", status=302, headers={"Location": other.url})
        client_of(stand_in).page(f"{stand_in.url}/away")
    assert other.requests == []


def test_a_huge_answer_is_refused(stand_in):
    stand_in.answer("/huge", b" " * (outbound.LARGEST_RESPONSE + 1))
    with pytest.raises(FetchError, match="larger"):
        fetch(f"{stand_in.url}/huge", private_host=stand_in.url.removeprefix("http://"))


def test_xml_is_read_with_or_without_prefixes_and_follows_no_entity(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    xml = f"""<?xml version="1.0"?><!DOCTYPE a [<!ENTITY x SYSTEM "file://{tmp_path}/secret">]>
        <a xmlns="urn:a" xmlns:b="urn:b"><b:c b:d="e">f&x;</b:c></a>"""
    root = parse(Fetched("", 200, xml.encode(), None))
    assert texts(root, "/atom:a/b:c") == texts(root, "//c") == ["f"] and texts(root, "//@b:d") == ["e"]


@given(st.recursive(st.none() | st.text() | st.integers(), lambda x: st.lists(x) | st.dictionaries(st.text(), x)))
def test_any_json_becomes_a_tree(value):
    assert texts(parse(Fetched("", 200, json.dumps({"a": value, "z": "end"}).encode(), None)), "/json/z") == ["end"]


@pytest.mark.parametrize(
    "field", [f'"delay_seconds": {"9" * 400}', f'"item_xpath": "{"b" * 200_000}"'], ids=["number", "xpath"]
)
def test_an_absurd_value_in_a_file_of_sources_is_refused(field):
    with pytest.raises(ValidationError, match="Source 1"):
        exchange.load(f"[{{{field}}}]".encode())
