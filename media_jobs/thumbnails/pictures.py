"""A picture that stands for a file: the image itself, a first page, a cover or a frame."""

import subprocess
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pypdfium2
from PIL import Image

from media_jobs.extraction.archives import Epub, comic_pages, member
from wiki.resources.pictures import LARGEST, miniature, miniature_of
from wiki.resources.playback.ffmpeg import FFMPEG, GUARDS

PDF, EPUB, CBZ = "application/pdf", "application/epub+zip", "application/vnd.comicbook+zip"
MOMENTS = (120, 10, 1, 0)  # Seconds. The first that the video reaches is taken, to get past the titles.


def can_draw(media_type: str) -> bool:
    is_media = media_type.startswith(("image/", "video/", "audio/")) and media_type != "image/svg+xml"
    return is_media or media_type in (PDF, EPUB, CBZ)


def picture_of(file: Path, media_type: str) -> bytes | None:
    """Return the miniature of a file that `can_draw` accepts. Call it through `decoding.in_child`."""
    if media_type == PDF:
        return miniature(_first_page(file))
    if media_type.startswith("image/"):
        return miniature_of(file)
    if media_type == EPUB:
        with ZipFile(file) as archive:
            picture = Epub(archive).cover()
    elif media_type == CBZ:
        with ZipFile(file) as archive:
            picture = next((member(archive, page) for page in comic_pages(archive)), None)
    else:
        moments = MOMENTS if media_type.startswith("video/") else (0,)  # A sound file's cover is its only frame.
        picture = next(filter(None, (_frame(file, moment) for moment in moments)), None)
    return miniature_of(picture) if picture else None


def _first_page(file: Path) -> Image.Image:
    with closing(pypdfium2.PdfDocument(file)) as document:
        page = document[0]
        return page.render(scale=max(LARGEST) / max(page.get_size())).to_pil().copy()


def _frame(file: Path, moment: int) -> bytes:
    if not FFMPEG:
        return b""
    source = [*(["-ss", str(moment)] if moment else []), "-i", f"file:{file}"]
    output = ["-frames:v", "1", "-vf", f"scale=-2:{max(LARGEST)}", "-f", "image2pipe", "-c:v", "bmp", "-"]
    return subprocess.run([FFMPEG, *GUARDS, *source, *output], capture_output=True, timeout=30).stdout
