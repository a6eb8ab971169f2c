import io
import struct
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from media_jobs.descriptions import loose_xml
from media_jobs.descriptions.local import metadata_of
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


def plot(words, tag="movie"):
    return f"<{tag}><plot>{words}</plot></{tag}>"


def read_beside(folder, name, content, file="a.mkv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return metadata_of(folder / file, 0)


CYRILLIC = '<?xml version="1.0" encoding="windows-1251"?>' + plot("Психолог летит на станцию.")


@pytest.mark.parametrize(
    ("content", "prose"),
    [
        (CYRILLIC.encode("cp1251"), "Психолог летит на станцию."),
        (CYRILLIC, "Психолог летит на станцию."),
        (f'<?xml version="1.0" encoding="UTF-8"?>{plot("Café")}'.encode("cp1252"), "Café"),
        (plot("Tom&Jerry &amp; AT&T: < 5&nbsp;caf&eacute;s &#8212; &#1;ok"), "Tom&Jerry & AT&T: < 5 cafés — ok"),
        (plot("<![CDATA[Tom & Jerry]]>"), "Tom & Jerry"),
        (plot("[B]Bold[/B] [COLOR red]start[/COLOR].[CR][CR]Next<br>line [sic]."), "Bold start.\nNext line [sic]."),
        (plot("One.", "episodedetails") + "\n" + plot("Two.", "episodedetails"), "One.\nTwo."),
    ],
)
def test_an_nfo_is_read_as_it_was_meant(tmp_path, content, prose):
    assert read_beside(tmp_path, "a.nfo", content).prose == prose


def test_a_link_after_the_xml_gives_the_id(tmp_path):
    content = f"{plot('')}\nhttps://www.imdb.com/title/tt0078748/?a=1&b=2"
    assert read_beside(tmp_path, "a.nfo", content).ids == {("imdb", "tt0078748")}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(["Tom", "&", "&&", " ", "< ", "<3", ">", "]]>", "é", "'", "#"])).map("".join))
def test_unescaped_text_comes_through_whole(words):
    assert (loose_xml.parse(plot(words)).findtext("movie/plot") or "") == words


@pytest.mark.parametrize(
    ("sidecar", "described", "others"),
    [
        ("movie.nfo", ["Six.mkv"], ["Six-trailer.mp4", "sample.mkv"]),
        ("movie.nfo", ["Six - 720p.mp4", "Six - 1080p.mkv", "Six.2160p.x265-GRP.mkv"], []),
        ("Six (2001)/movie.nfo", ["Six (2001)/Six (2001).mkv", "Six (2001)/Six (2001) - Silent.mkv"], []),
        ("movie.nfo", [], ["Six - 720p.mp4", "Six 2 - 720p.mp4"]),
        ("Six/movie.nfo", ["Six/CD1/a.avi", "Six/CD2/a.avi"], ["Six/Seven/a.avi"]),
        ("metadata.opf", ["Emma.epub", "Emma.txt"], ["notes.txt"]),
        ("CLIP.NFO", ["CLIP.AVI", "clip.mp4"], []),
        ("Blue/Album.nfo", ["Blue/CD1/01.mp3", "Blue/Blue (Disc 2)/01.mp3"], ["Blue/Red/01.mp3"]),
        ("Box/tvshow.nfo", ["Box/Specials/a.mkv", "Box/Box S02/a.mkv"], ["Box/Other S01/a.mkv"]),
    ],
)
def test_which_files_a_sidecar_describes(library, sidecar, described, others):
    files = [library.add(path) for path in described + others]
    after_job(library.add(sidecar, (OPF if sidecar.endswith("opf") else NFO).encode()))
    found = library.page.resources.filter(pk__in=[file.pk for file in files], description__contains=PLOT)
    assert {file.path for file in found} == set(described)


RIPPED = "Ripped with Exact Audio Copy V1.6 secure mode, encoded with LAME 3.100 -V0 --vbr-new, log and cue included"
HEADLINES = f"Ripped from the headlines. {PLOT}"
FRONT_MATTER = "title: My trip\ndate: 2020-01-01\n\ntags: [travel, alps, hiking, huts, rain, boots, maps, cheese]\n" * 2


@pytest.mark.parametrize(
    ("name", "content", "prose"),
    [
        ("a.txt", "天地玄黄，宇宙洪荒。" * 4000, ("天地玄黄，宇宙洪荒。" * 60)[:-1] + "…"),
        ("a.txt", "Seven words. " * 60, "Seven words. " * 45 + "Seven words.…"),
        ("a.md", f"---\r\n{FRONT_MATTER}---\r\n{PLOT}", PLOT),
        ("a.md", f"+++\n{FRONT_MATTER}+++\n\n```\n{RIPPED}\n```\n\n**[{PLOT}](/a)**", PLOT),
        ("a.mp3", mp3(COMM=f"eng\0{RIPPED}"), ""),
        ("a.mp3", mp3(COMM=f"eng\0Visit https://example.org/{'music/' * 20}"), ""),
        ("a.mp3", mp3(COMM=f"eng\0{HEADLINES}"), HEADLINES),
    ],
    ids=["no spaces", "spaces", "YAML", "TOML and markup", "ripper", "link", "no ripper"],
)
def test_only_prose_becomes_a_description(tmp_path, name, content, prose):
    assert read_beside(tmp_path, name, content, file=name).prose == prose
