import io
import zipfile
from importlib.resources import files

import pytest
from django.core.files.base import ContentFile
from PIL import Image

from jobrunner.runs import Progress
from media_jobs.extraction import job as extraction
from media_jobs.thumbnails import job as thumbnails
from media_jobs.thumbnails.pictures import FFMPEG
from tests.support import missing
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.site.sample.placeholders import CONTAINER

PDF = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 400]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>>>endobj
4 0 obj<</Length 42>>stream
BT /F 12 Tf 20 300 Td (Caf\\351 noir) Tj ET
endstream endobj
trailer<</Root 1 0 R>>"""


def png(size):
    content = io.BytesIO()
    Image.new("RGB", size).save(content, "PNG")
    return content.getvalue()


def archive(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        for name, data in members.items():
            zipped.writestr(name, data)
    return content.getvalue()


EPUB = archive(
    {
        "META-INF/container.xml": CONTAINER,
        "book.opf": '<package><item id="a" href="a%20b.html"/><item id="c" href="c.png" properties="cover-image"/>'
        '<itemref idref="a"/></package>',
        "a b.html": "<style>p {}</style><p><b>C</b>afé</p><p>noir</p>",
        "c.png": png((20, 40)),
    }
)
DOCX = archive(
    {"word/document.xml": '<w:d xmlns:w="w"><w:p><w:t>Ca</w:t><w:t>fé</w:t><w:tab/><w:t>noir</w:t></w:p></w:d>'}
)


@pytest.fixture
def after(cast):
    def after(job, name, content):
        resource = upload(cast.owner, create_page(cast.owner, cast.group, title=name), "", ContentFile(content, name))
        job.run(Progress())
        resource.refresh_from_db()
        return resource

    return after


TEXTS = {"a.pdf": PDF, "a.epub": EPUB, "a.docx": DOCX, "a.txt": "Café noir".encode("cp1252")}


@pytest.mark.parametrize("name", TEXTS)
def test_text_is_extracted(after, name):
    assert after(extraction, name, TEXTS[name]).extracted.text.split() == ["Café", "noir"]


PICTURES = {"a.pdf": PDF, "a.epub": EPUB, "a.png": png((1000, 2000))}


@pytest.mark.parametrize("name", PICTURES)
def test_a_thumbnail_keeps_its_proportions(cast, as_, after, name):
    url = after(thumbnails, name, PICTURES[name]).picture_url
    width, height = Image.open(io.BytesIO(b"".join(as_(cast.member).get(url)))).size
    assert 2 * width == height <= 600


def test_a_video_gets_a_frame(after):
    if not FFMPEG:
        missing("ffmpeg")
    assert after(thumbnails, "a.mp4", (files("wiki.site.sample") / "film.mp4").read_bytes()).thumbnail


@pytest.mark.parametrize("name", ["a.pdf", "a.epub", "a.docx", "a.jpg"])
def test_a_damaged_file_is_tried_once(after, name):
    resource = after(thumbnails, name, b"rubbish")
    extraction.run(Progress())
    assert (resource.thumbnail, resource.extracted.text) == (0, "")
