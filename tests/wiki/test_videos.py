import io
import shutil
import struct
import subprocess
import zipfile

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ROOT, missing
from wiki.core.files import blanked
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.resources.locations.examining import examine
from wiki.threads.actions import start_thread

XMP_UUID = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
PLACE = b"+51.5007-000.1246/"
ZEROS = bytes(len(PLACE))


def atom(kind, *parts):
    return struct.pack(">I4s", 8 + sum(map(len, parts)), kind) + b"".join(parts)


def tag(kind, value):
    return atom(kind, atom(b"data", b"\0\0\0\1", bytes(4), value))


KEYS = [atom(b"mdta", b"com.apple.quicktime." + key) for key in (b"make", b"location.ISO6709")]
IPHONE = atom(
    b"meta",
    atom(b"hdlr", bytes(8), b"mdta", bytes(14)),
    atom(b"keys", struct.pack(">II", 0, 2), *KEYS),
    atom(b"ilst", tag(b"\0\0\0\1", b"Apple"), tag(b"\0\0\0\2", PLACE)),
)
ANDROID = atom(b"udta", atom(b"\xa9xyz", b"\0\x12\x15\xc7", PLACE))
ITUNES = atom(b"udta", atom(b"meta", bytes(4), atom(b"ilst", tag(b"\xa9nam", b"Title"), tag(b"\xa9xyz", PLACE))))


def film(*metadata):
    pictures = struct.pack(">I4sQ", 1, b"mdat", 300_016) + b"p" * 300_000
    return atom(b"ftyp", b"qt  ") + pictures + atom(b"moov", *metadata)


@pytest.fixture
def add(cast):
    page = create_page(cast.owner, cast.group, title="Films", kind="media_list")
    return lambda name, content: upload(cast.member, page, "", ContentFile(content, name))


@pytest.mark.parametrize("name", ["IMG_1.MOV", "a.mp4", "a.m4v", "a.3gp", "memo.m4a"])
def test_only_the_uploader_gets_a_videos_location(cast, as_, add, name):
    original = film(IPHONE, ANDROID, ITUNES, atom(b"trak", ANDROID))
    video, client = add(name, original), as_(cast.owner)
    shown, own = client.get(video.file_url + "?download"), as_(cast.member).get(video.file_url + "?download")
    assert shown.getvalue() == original.replace(PLACE, ZEROS)
    assert own.getvalue() == video.file.read_bytes() == original and own["ETag"] != shown["ETag"]
    start = original.index(PLACE) + 3
    part = client.get(video.file_url, headers={"Range": f"bytes={start}-{start + 19}"})
    assert (part.status_code, part.getvalue()) == (206, original.replace(PLACE, ZEROS)[start : start + 20])


@pytest.mark.parametrize("wrap", [lambda xmp: atom(b"uuid", XMP_UUID, xmp), lambda xmp: film(atom(b"XMP_", xmp))])
def test_an_editors_copy_of_the_location_goes_too(cast, as_, add, wrap):
    for name, xmp, shown in [("a.mp4", b"exif:GPSLatitude", bytes(16)), ("b.mp4", b"dc:title", b"dc:title")]:
        assert as_(cast.owner).get(add(name, wrap(xmp)).file_url).getvalue() == wrap(shown)


def test_nginx_is_handed_only_videos_that_name_no_place(cast, as_, add, settings):
    settings.WAYPOST_ACCEL_PREFIX = "/_files"
    assert "X-Accel-Redirect" in as_(cast.owner).get(add("a.mp4", film()).file_url)
    assert as_(cast.owner).get(add("b.mp4", film(ANDROID)).file_url).getvalue().endswith(ZEROS)


def test_attachments_and_an_owners_export_name_no_place(cast, as_, add):
    add("a.mov", film(IPHONE))
    thread = start_thread(cast.member, cast.group, title="Hi", text="Look", files=[ContentFile(film(IPHONE), "b.mov")])
    client, shown = as_(cast.owner), film(IPHONE).replace(PLACE, ZEROS)
    assert client.get(thread.posts.get().attachments.get().get_absolute_url()).getvalue() == shown
    archive = zipfile.ZipFile(io.BytesIO(client.post(reverse("wiki:group_export", args=["film-club"])).getvalue()))
    assert [archive.read(name) for name in archive.namelist() if name.endswith(".mov")] == [shown, shown]


@pytest.mark.parametrize("name", ["a.mp4", "a.mov"])
@pytest.mark.parametrize("flags", ["+faststart", "+use_metadata_tags", "+frag_keyframe+empty_moov"])
def test_a_real_video_plays_as_before(cast, as_, add, tmp_path, name, flags):
    def ffmpeg(source, *arguments):
        done = subprocess.run([program, "-v", "warning", "-i", source, *arguments], capture_output=True, check=True)
        return done.stdout

    program, original, shown = shutil.which("ffmpeg") or missing("ffmpeg"), tmp_path / name, tmp_path / f"shown-{name}"
    tags = ["-metadata", f"location={PLACE.decode()}", "-metadata", "title=Kept", "-movflags", flags]
    ffmpeg(ROOT / "wiki/site/sample/film.mp4", "-c", "copy", *tags, original)
    shown.write_bytes(as_(cast.owner).get(add(name, original.read_bytes()).file_url).getvalue())
    before, after = (ffmpeg(file, "-f", "ffmetadata", "-") for file in (original, shown))
    assert b"+51.5" in before and b"+51.5" not in after and b"Kept" in after
    assert ffmpeg(shown, "-f", "md5", "-") == ffmpeg(original, "-f", "md5", "-")


@given(st.dictionaries(st.integers(0, 300), st.integers(0, 255), max_size=4), st.integers(0, 400), st.integers(1, 50))
def test_a_damaged_file_keeps_its_length_in_chunks_of_any_size(tmp_path_factory, damage, length, size):
    content = bytes(damage.get(n, byte) for n, byte in enumerate(atom(b"moov", IPHONE, ANDROID, ITUNES)))[:length]
    content = atom(b"ftyp", b"qt  ") + content
    (file := tmp_path_factory.mktemp("video") / "a.mp4").write_bytes(content)
    blanks = [range(*blank) for blank in examine(file, file.with_name("copy")).blanks]
    sent = b"".join(blanked((content[n : n + size] for n in range(0, len(content), size)), blanks))
    assert sent == bytes(0 if any(n in blank for blank in blanks) else byte for n, byte in enumerate(content))
