"""Small books, comics, pictures, sounds and videos, made for the tests."""

import io
import shutil
import subprocess
import wave
import zipfile

from PIL import Image

from tests.support import missing


def picture(colour="teal", format="PNG"):
    content = io.BytesIO()
    Image.new("RGB", (40, 60), colour).save(content, format)
    return content.getvalue()


def archive(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        for name, data in members.items():
            file.writestr(name, data)
    return content.getvalue()


def epub(title, author="Ada Quill", first="<p>It began.</p>", cover="front", **more_members):
    """An EPUB 2 of two chapters. `cover` is what its metadata calls the picture."""
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata><dc:title>{title}</dc:title><dc:creator>{author}</dc:creator><dc:subject>Sea stories</dc:subject>
        <dc:language>en</dc:language><meta name="cover" content="{cover}"/></metadata>
        <manifest><item id="front" href="art/front.png" media-type="image/png"/>
        <item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
        <item id="one" href="text/one.xhtml" media-type="application/xhtml+xml"/>
        <item id="two" href="text/part%20two.xhtml" media-type="application/xhtml+xml"/></manifest>
        <spine toc="ncx"><itemref idref="one"/><itemref idref="two"/></spine></package>"""
    points = (
        f'<navPoint><navLabel><text>{label}</text></navLabel><content src="text/{href}"/></navPoint>'
        for label, href in [("Leaving", "one.xhtml"), ("Landfall", "part%20two.xhtml#top")]
    )
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'.format
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": package,
        "OPS/toc.ncx": f"<ncx><navMap>{''.join(points)}</navMap></ncx>",
        "OPS/art/front.png": picture(),
        "OPS/text/one.xhtml": page(first),
        "OPS/text/part two.xhtml": page('<a id="top"/>' + "<p>The shore came nearer, and nearer still.</p>" * 200),
    }
    return archive(members | more_members)


def cbz():
    info = """<ComicInfo><Series>Tin Owl</Series><Number>3</Number><Summary>The owl rusts.</Summary>
        <Writer>Bo Inkwell</Writer><Genre>Fable, Robots</Genre></ComicInfo>"""
    pages = {"10.webp": picture("blue", "WEBP"), "2.webp": picture("red", "WEBP")}
    return archive({"__MACOSX/._1.webp": b"shadow", **pages, "ComicInfo.xml": info})


def wave_file():
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    return content.getvalue()


def video(file, *options, seconds=20):
    """A test card with a tone. `options` are ffmpeg's, and may add inputs before they choose codecs."""
    if not shutil.which("ffmpeg"):
        missing("ffmpeg")
    sources = ["-f", "lavfi", "-i", f"testsrc=s=64x48:r=10:d={seconds}", "-f", "lavfi", "-i", f"sine=d={seconds}"]
    subprocess.run(["ffmpeg", "-v", "error", *sources, *options, "-pix_fmt", "yuv420p", file], check=True)
    return file.read_bytes()


def film_with_two_languages(folder, seconds=20):
    """Matroska with H.264, two AC-3 tracks and subtitles."""
    (subtitles := folder / "inside.srt").write_text("1\n00:00:01,000 --> 00:00:19,000\nFrom inside\n")
    streams = ["-i", subtitles, "-map", "0", "-map", "1", "-map", "1", "-map", "2", "-g", "30", "-c:a", "ac3"]
    languages = ["-metadata:s:a:0", "language=eng", "-metadata:s:a:1", "language=fre", "-metadata:s:s", "language=ger"]
    return video(folder / "film.mkv", *streams, *languages, "-metadata", "location=+48.85+002.29/", seconds=seconds)
