import io
import struct
import zipfile

import pytest
from PIL import Image

from tests.media_jobs.library import after_job

PLOT = "A café owner’s son climbs down to the machines, and learns who keeps the lights of the city burning."
NFO = f"<movie><title>Metropolis</title><plot>{PLOT}</plot><genre>Drama</genre></movie>"
OPF = f"""<package xmlns="http://www.idpf.org/2007/opf"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>Metropolis</dc:title><dc:description>&lt;p&gt;{PLOT}&lt;/p&gt;</dc:description></metadata></package>"""


def epub():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>')
        book.writestr("a.opf", OPF)
    return content.getvalue()


def pdf():
    Image.new("1", (9, 9)).save(content := io.BytesIO(), "PDF", subject=PLOT)
    return content.getvalue()


def mp3(**tags):
    frames = b"".join(
        name.encode() + struct.pack(">IH", len(text.encode()) + 1, 0) + b"\3" + text.encode()
        for name, text in tags.items()
    )
    return b"ID3\4\0\0\0\0" + bytes(divmod(len(frames), 128)) + frames


FILES = [
    {"a.mkv": b"reel", "a.nfo": NFO.encode()},
    {"a.mkv": b"reel", "movie.nfo": NFO.replace("\n", "\r\n").encode("utf-16")},
    {"S01E01.mkv": b"reel", "tvshow.nfo": f"{NFO}\nhttps://example.org/".encode("utf-8-sig")},
    {"a.mobi": b"book", "metadata.opf": OPF.encode()},
    {"a.epub": epub()},
    {"a.pdf": pdf()},
    {"a.mp3": mp3(COMM=f"eng\0{PLOT}")},
    {"a.txt": f"METROPOLIS\r\n\r\n{PLOT}\r\n\r\nMore.".encode()},
]


@pytest.mark.parametrize("files", FILES, ids=lambda files: " ".join(files))
def test_what_is_in_or_beside_a_file_needs_no_network(library, stand_in, files):
    library.source.path_terms = ""
    library.source.save()
    first, *_ = [library.add(name, content) for name, content in files.items()]
    state, description = after_job(first)
    assert state == "local" and f"\n{PLOT}\n" in f"{description}\n" and stand_in.requests == []


def test_a_sidecar_that_comes_later_replaces_a_match(library, film):
    after_job(film)
    library.add("Metropolis (1927).nfo", NFO.encode())
    assert PLOT in after_job(film)[1]


def test_a_folders_sidecar_describes_none_of_several_films(library):
    first, *_ = library.add("a.mkv"), library.add("b.mkv"), library.add("movie.nfo", NFO.encode())
    assert after_job(first) == ("not_found", "")


def test_tags_lead_the_search(library):
    library.source.path_terms = "audio"
    library.source.save()
    assert "2003" in after_job(library.add("track01.mp3", mp3(TALB="Galactica", TDRC="2003")))[1]


@pytest.mark.parametrize("name", ["a.epub", "a.pdf", "a.mp3", "a.txt"])
def test_a_damaged_file_is_only_not_found(library, name):
    assert after_job(library.add(name, b"\xff\0PK")) == ("not_found", "")
