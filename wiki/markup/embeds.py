"""The HTML that stands for a file."""

import base64
import re
from html import escape

from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from wiki.markup import charts, sheets
from wiki.markup.references import CHARTS, Embed
from wiki.markup.resolver import File, FileName

DATA = re.compile(r"(image/(?:png|jpeg|gif|webp)|text/csv);base64,([A-Za-z0-9+/\s]*+)=*")
SHEETS = ("text/csv", "text/tab-separated-values")
LONGEST_TEXT = 256 * 1024
LONGEST_QR = 500
# One text's embeds share a budget, counted in bytes read and written. Once it is spent, files are only linked.
BUDGET = 1024 * 1024
OPENING_COST = 10_000
QR_COST = 100_000


class Embedder:
    def __init__(self, files: dict[FileName, File]) -> None:
        self.files, self.budget = files, BUDGET

    def html(self, embed: Embed) -> str:
        try:
            html = self._build(embed)
        except sheets.SheetError as error:
            html = _problem(f"{embed.description}: {error}")
        self.budget -= len(html)
        return html

    def _build(self, embed: Embed) -> str:
        file = self.files.get(embed.name)
        if embed.needs_file and not file:
            return f'<span class="missing">{escape(embed.description or embed.name.path)}</span>'
        if self.budget <= 0:
            return _link(file, embed.description) if file else escape(embed.description)
        if file:
            return self._file(embed, file)
        if embed.form == "qr":
            self.budget -= QR_COST
            return _qr_code(embed)
        if embed.form in CHARTS:
            return charts.draw(embed.form, charts.from_points(embed.options), embed.description)
        return self._data(embed)

    def _file(self, embed: Embed, file: File) -> str:
        label = embed.description
        if embed.form == "link":
            return _link(file, label)
        if file.medium == "image":
            small = embed.form == "thumb"
            image = _image((small and file.thumbnail_url) or file.url, label, "thumb" if small else "")
            return image if embed.form == "nolink" else _link(file, image)
        if file.medium in ("video", "audio"):
            tracks = format_html_join("", '<track src="{0}" kind="{1}" srclang="{2}" label="{2}">', file.tracks)
            player = '<{0} controls preload="metadata" src="{1}" aria-label="{2}">{3}</{0}>'
            return format_html(player, file.medium, file.url, label, tracks)
        if file.media_type == "application/pdf":
            frame = format_html('<iframe class="viewer" loading="lazy" src="{}" title="{}"></iframe>', file.url, label)
            return frame + _link(file, label)
        if file.medium != "text" or file.media_type == "text/html" or (content := self._read(file)) is None:
            if embed.form in CHARTS:
                raise sheets.SheetError(_("A chart needs a CSV file of at most 256 KB."))
            return _link(file, label)
        if file.media_type in SHEETS or embed.form in CHARTS:
            return _sheet(embed, content)
        return format_html('<pre tabindex="0">{}</pre>', sheets.decode(content))

    def _read(self, file: File) -> bytes | None:
        try:
            fits = file.location and file.location.stat().st_size <= LONGEST_TEXT
            content = file.location.read_bytes() if file.location and fits else None
        except OSError:
            return None
        self.budget -= OPENING_COST + len(content or b"")
        return content

    def _data(self, embed: Embed) -> str:
        data = DATA.fullmatch(embed.name.path)
        encoded = "".join(data[2].split()) if data else ""
        if not data or len(encoded) % 4 == 1:
            return _problem(embed.description)
        encoded += "=" * (-len(encoded) % 4)
        if data[1] != "text/csv":
            return _image(f"data:{data[1]};base64,{encoded}", embed.description)
        self.budget -= OPENING_COST
        return _sheet(embed, base64.b64decode(encoded))


def _sheet(embed: Embed, content: bytes) -> str:
    sheet = sheets.read(content)
    config, *corners = embed.options or ("",)
    if embed.form in CHARTS:
        return charts.draw(embed.form, charts.from_sheet(sheet, corners), embed.description)
    return sheets.table(sheet, embed.description, corners, labelled=bool(corners) and config != "noheadings")


def _qr_code(embed: Embed) -> str:
    import segno

    if not 0 < len(embed.name.path.encode()) <= LONGEST_QR:
        return _problem(embed.description)
    return _image(segno.make_qr(embed.name.path).png_data_uri(scale=4), embed.description)


def _image(url: str, description: str, look: str = "") -> str:
    return format_html('<img src="{}" alt="{}" class="{}" loading="lazy">', url, description, look)


def _link(file: File, label: str) -> str:
    return format_html('<a href="{}">{}</a>', file.page_url, label)


def _problem(message: str) -> str:
    return f'<span class="problem">{escape(message)}</span>'
