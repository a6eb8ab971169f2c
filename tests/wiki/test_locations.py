"""Others get no GPS data, whatever a file is named and wherever in it the data lies."""

import io
import struct
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from PIL import Image

from tests.wiki.test_videos import ANDROID, PLACE, atom, film
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.resources.locations import sending
from wiki.threads.actions import start_thread

GPS, ORIENTATION, SECRET = 0x8825, 0x0112, "Our street"


def photo(format="jpeg", located=True, **options):
    exif, encoded = Image.Exif(), io.BytesIO()
    exif[ORIENTATION] = 6
    if located:
        exif[GPS] = {1: "N", 2: (51.0, 30.0, 0.0), 18: SECRET}
    Image.radial_gradient("L").save(encoded, format, exif=exif.tobytes(), **options)
    return encoded.getvalue()


@pytest.fixture
def fetch(cast, as_):
    page = create_page(cast.owner, cast.group, title="Album")
    return lambda name, content: as_(cast.owner).get(upload(cast.member, page, "", ContentFile(content, name)).file_url)


PHOTOS = {
    "a.jfif": photo(),
    "Our house": photo("png"),
    "a.mpo": photo("mpo", save_all=True, append_images=[Image.new("L", (8, 8))]),
    "a.dng": photo("tiff") + photo(),
    "progressive.txt": photo(progressive=True),
    "motion.jpg": photo(located=False) + film(ANDROID),
}


@pytest.mark.parametrize("name", PHOTOS)
def test_a_photo_loses_its_location_and_keeps_its_pixels(fetch, name):
    original, shown = PHOTOS[name], fetch(name, PHOTOS[name]).getvalue()
    assert SECRET.encode() in original or PLACE in original
    assert SECRET.encode() not in shown and PLACE not in shown
    before, after = (Image.open(io.BytesIO(content)) for content in (original, shown))
    assert (after.getexif()[ORIENTATION], after.getexif().get_ifd(GPS)) == (6, {})
    assert after.tobytes() == before.tobytes()


def test_a_photo_that_names_no_place_is_sent_as_it_is(fetch):
    assert fetch("a.jpg", photo(located=False)).getvalue() == photo(located=False)


def test_a_gif_loses_an_editors_location(fetch):
    xmp = f"<rdf:RDF><exif:GPSLatitude>{SECRET}</exif:GPSLatitude></rdf:RDF>"
    shown = fetch("a.gif", photo("gif", comment=xmp)).getvalue()
    assert SECRET.encode() not in shown and Image.open(io.BytesIO(shown)).size == (256, 256)


def test_an_attachment_is_cleaned_by_its_content(cast, as_):
    files = [ContentFile((Path(__file__).parent / "located.heic").read_bytes(), "a.hif")]
    attachment = (
        start_thread(cast.member, cast.group, title="Hi", text="Look", files=files).posts.get().attachments.get()
    )
    shown = Image.open(io.BytesIO(as_(cast.owner).get(attachment.get_absolute_url()).getvalue()))
    assert (shown.format, shown.getexif().get_ifd(GPS)) == ("JPEG", {})


def test_a_photo_that_is_cut_short_or_huge_is_shown(fetch):
    assert fetch("short.jpg", photo()[:-2]).getvalue() == fetch("whole.jpg", photo()).getvalue()
    size, huge_size = (struct.pack(">BHH", 8, *sides) for sides in ((256, 256), (12240, 16320)))
    shown = fetch("huge.jpg", photo().replace(size, huge_size)).getvalue()
    assert huge_size in shown and SECRET.encode() not in shown


def test_a_file_is_examined_once(cast, as_, fetch, monkeypatch):
    url = fetch("a.png", photo("png", located=False)).request["PATH_INFO"]
    monkeypatch.setattr(sending, "in_child", None)
    assert as_(cast.owner).get(url).getvalue() == photo("png", located=False)


def with_track(handler, samples, *more):
    """A film in which each sample is a chunk of its own, with frames between them."""
    start, data, offsets = atom(b"ftyp", b"mp41"), b"", []
    for sample in samples:
        offsets.append(len(start) + 8 + len(data))
        data += sample + b"frame"
    tables = [
        atom(b"stsc", struct.pack(">5I", 0, 1, 1, 1, 1)),
        atom(b"stsz", struct.pack(f">{3 + len(samples)}I", 0, 0, len(samples), *map(len, samples))),
        atom(b"stco", struct.pack(f">{2 + len(samples)}I", 0, len(samples), *offsets)),
    ]
    media = atom(b"mdia", atom(b"hdlr", bytes(8), handler), atom(b"minf", atom(b"stbl", *tables)))
    return start + atom(b"mdat", data) + atom(b"moov", atom(b"trak", media), *more)


@pytest.mark.parametrize(
    ("handler", "samples", "are_blanked"),
    [
        (b"meta", [b"DEVC-GPS5-1", b"DEVC-GPS5-22"], True),
        (b"text", [b"$GPRMC,120000,A,5130.042,N"], True),
        (b"sbtl", [b"Where are we?"], False),
        (b"vide", [b"GPS"], False),
    ],
)
def test_a_gps_track_is_blanked(fetch, handler, samples, are_blanked):
    expected = [bytes(len(sample)) for sample in samples] if are_blanked else samples
    assert fetch("GX01.LRV", with_track(handler, samples)).getvalue() == with_track(handler, expected)


def test_others_are_told_why_a_file_is_withheld(cast, as_, fetch):
    response = fetch("a.mp4", with_track(b"meta", [b"GPS5"], atom(b"mvex", bytes(8))))
    assert response.status_code == 403 and "may record where it was made" in response.text
    page_url = response.request["PATH_INFO"].removesuffix("file/")
    assert "may record where it was made" in as_(cast.owner).get(page_url).text


def test_nginx_is_handed_only_what_it_can_read(cast, as_, fetch, settings):
    settings.WAYPOST_ACCEL_PREFIX = "/_files"
    response = fetch("a.jpg", photo())
    copy = Path(response["X-Accel-Redirect"].removeprefix("/_files"))
    assert copy.stat().st_mode & 0o777 == 0o644
    copy.chmod(0o600)
    assert as_(cast.owner).get(response.request["PATH_INFO"]).getvalue() == copy.read_bytes()


def test_nginx_is_not_sent_into_a_data_folder_that_is_closed_to_it(fetch, settings):
    settings.WAYPOST_ACCEL_PREFIX = "/_files"
    assert "X-Accel-Redirect" in fetch("a.jfif", photo())
    settings.WAYPOST_DATA.chmod(0o700)
    assert "X-Accel-Redirect" not in fetch("b.jfif", photo())
