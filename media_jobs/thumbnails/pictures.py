"""A picture that stands for a file: the image itself, a first page, a cover or a frame."""

import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pypdfium2
from PIL import Image

from media_jobs.extraction.archives import Epub
from wiki.resources.artwork import LARGEST, opened, shrunk
from wiki.resources.models import Resource

FFMPEG = shutil.which("ffmpeg")
# No playlist format is among these, as a playlist could make ffmpeg read any other file.
CONTAINERS = "mov,matroska,avi,ogg,mpeg,mpegts,asf,flv,mp3,flac"
MOMENTS = (120, 10, 1, 0)  # Seconds. The first that the video reaches is taken, to get past the titles.


def picture_of(resource: Resource) -> Image.Image | None:
    image: Image.Image | None
    if resource.media_type == "application/pdf":
        image = _first_page(resource.file)
    elif resource.media_type == "application/epub+zip":
        with ZipFile(resource.file) as archive:
            image = _opened(Epub(archive).cover())
    elif resource.medium in ("video", "audio"):  # A sound file's cover is its only frame.
        frames = (_frame(resource.file, moment) for moment in (MOMENTS if resource.medium == "video" else (0,)))
        image = _opened(next(filter(None, frames), None))
    elif resource.medium == "image" and resource.media_type != "image/svg+xml":
        with opened(resource.file) as photo:
            return shrunk(photo)
    else:
        return None
    return shrunk(image) if image else None


def _opened(content: bytes | None) -> Image.Image | None:
    return opened(content) if content else None


def _first_page(file: Path) -> Image.Image:
    with closing(pypdfium2.PdfDocument(file)) as document:
        page = document[0]
        return page.render(scale=max(LARGEST) / max(page.get_size())).to_pil().copy()


def _frame(file: Path, moment: int) -> bytes:
    if not FFMPEG:
        return b""
    guards = ["-nostdin", "-v", "quiet", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS]
    source = [*(["-ss", str(moment)] if moment else []), "-i", f"file:{file}"]
    output = ["-frames:v", "1", "-vf", f"scale=-2:{max(LARGEST)}", "-f", "image2pipe", "-c:v", "bmp", "-"]
    return subprocess.run([FFMPEG, *guards, *source, *output], capture_output=True, timeout=30).stdout
