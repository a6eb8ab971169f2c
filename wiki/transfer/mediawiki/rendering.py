"""One version of a page as Markdown, by way of HTML."""

import re
from collections.abc import Callable
from html import escape, unescape
from typing import Protocol
from urllib.parse import quote, unquote

import mwparserfromhell
from bs4 import BeautifulSoup
from mwparserfromhell.nodes import ExternalLink, Node, Wikilink
from mwparserfromhell.wikicode import Wikicode

from wiki.markup.references import embed_for
from wiki.transfer import naming
from wiki.transfer.html_pages import to_markdown, verbatim
from wiki.transfer.mediawiki import blocks
from wiki.transfer.mediawiki.dump import CATEGORY, FILE, MEDIA, SPECIAL, Dump, Title, is_ip_address
from wiki.transfer.mediawiki.templates import ANGLE, Arguments, Expander, TooComplexError

PRIVATE_USE = re.compile("[\ue000-\ue004]")  # `templates` makes its marks of these.
SWITCH = re.compile(r"__[A-ZÁÉÍÓÚ_]{3,30}__")
ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
PICTURE_OPTION = re.compile(
    r"(?i)\d*x?\d+ ?px|\w+=.*|thumb(nail)?|frame(d|less)?|border|left|right|cent(er|re|ro)|none|upright.*|middle|top"
    r"|bottom|baseline|miniatur\w*|mini|vignette|links|rechts|gauche|droite|izquierda|derecha|"
)
SMALL_PICTURE = re.compile(r"\d?\d ?px")
LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(-[a-z]+)?:\S")
INTERWIKI = {
    **dict.fromkeys(("w", "wikipedia"), "https://en.wikipedia.org/wiki/"),
    **dict.fromkeys(("m", "meta"), "https://meta.wikimedia.org/wiki/"),
    **dict.fromkeys(("wikt", "wiktionary"), "https://en.wiktionary.org/wiki/"),
    "commons": "https://commons.wikimedia.org/wiki/",
    "mw": "https://www.mediawiki.org/wiki/",
    "wmf": "https://foundation.wikimedia.org/wiki/",
}


class Linker(Protocol):
    def __call__(self, title: Title, heading: str, label: str) -> str:
        """Return the markup of a link to a page, or "" if no such page will ever be here."""


class Rendering:
    """Make one for each text. Afterwards it knows the text's `categories` and the `files` that it shows."""

    def __init__(self, dump: Dump, title: Title, link: Linker, complain: Callable[[str], None]) -> None:
        self.dump, self.title, self.link, self.complain = dump, title, link, complain
        self.categories: dict[str, None] = {}
        self.files: dict[str, None] = {}
        self._expander = Expander(dump, title, self._extension, complain)
        self._footnotes: dict[str, str] = {}  # Each one's HTML, by its name.

    def markdown(self, text: str) -> str:
        try:
            body = to_markdown(self._html(PRIVATE_USE.sub("", text)))
            notes = (" ".join(to_markdown(html).split()) for html in self._footnotes.values())
            return body + "".join(f"\n[^{number}]: {note}\n" for number, note in enumerate(notes, 1))
        except (TooComplexError, RecursionError):
            self.complain("is too complex to convert, and is shown as its source")
            return to_markdown(f"<pre>{escape(text)}</pre>")

    def _html(self, text: str, arguments: Arguments | None = None) -> str:
        html = blocks.to_html(self._with_links(self._expander.expand(text, arguments)))
        return self._expander.unmarked(html)

    def _with_links(self, text: str) -> str:
        """Make HTML of the links. All else is hidden from the parser, which is stricter than MediaWiki."""
        text = SWITCH.sub("", text).replace("[// ", "[//x ").replace("<", ANGLE).replace("{|", "\ue003")
        text = re.sub(r"(?<!\[)(\[\[(?![^\]|]*:)[^\[\]|]+)\]\]([a-z]+)", lambda m: f"{m[1]}|{m[1][2:]}{m[2]}]]", text)
        return (
            self._code(mwparserfromhell.parse(text, skip_style_tags=True)).replace(ANGLE, "<").replace("\ue003", "{|")
        )

    def _code(self, code: Wikicode) -> str:
        return "".join(map(self._node, code.nodes))

    def _node(self, node: Node) -> str:
        if isinstance(node, Wikilink):
            return self._wikilink(node)
        if isinstance(node, ExternalLink):
            url, label = str(node.url).partition(ANGLE)[0], self._code(node.title) if node.title else ""
            if not url.lower().startswith(("http://", "https://", "mailto:")):
                return label if node.brackets else str(node)
            rest = str(node.url).removeprefix(url)
            return f'<a href="{escape(unescape(url).replace("|", "%7C"))}">{label or url}</a>{rest}'
        source = str(node)
        for child in node.__children__() if "[" in source else ():
            source = source.replace(str(child), self._code(child), 1) if "[" in child else source
        return source

    def _wikilink(self, link: Wikilink) -> str:
        written = unquote(unescape(str(link.title))).strip()
        name, _, heading = written.partition("#")
        title, is_inline = self.dump.title_of(self._absolute(name)), written.startswith(":")
        if title.namespace == CATEGORY and not is_inline:
            self.categories[title.name] = None
            return ""
        label = self._code(link.text) if link.text else ""
        if title.namespace == FILE and not is_inline:
            return self._picture(title.name, label.split("|"))
        words = self._plain(label) or written.lstrip(":").strip("/")
        prefix, _, rest = written.lstrip(":").partition(":")
        if title.namespace in (FILE, MEDIA):
            return self._embed(title.name, words, "link")
        if is_ip_address(title.name.rpartition("/")[2]) and title.namespace:
            return "" if is_ip_address(words) else escape(words)
        if title not in self.dump and rest and prefix.lower() in INTERWIKI:
            return f'<a href="{INTERWIKI[prefix.lower()]}{quote(rest.replace(" ", "_"))}">{escape(words)}</a>'
        if title not in self.dump and not link.text and not title.namespace and LANGUAGE_PREFIX.match(written):
            return ""
        if not name:
            return self._finished(naming.link("", heading, words))
        markup = "" if title.namespace == SPECIAL else self.link(title, heading.replace("_", " "), words)
        return self._finished(markup) if markup else escape(words).replace("|", "&#124;")

    def _absolute(self, name: str) -> str:
        """A subpage's name may be relative: "/Child" or "../Sibling"."""
        base = self.dump.full_name(self.title)
        if name.startswith("../"):
            return f"{base.rpartition('/')[0]}/{name[3:]}".rstrip("/")
        return base + name.rstrip("/") if name.startswith("/") else name

    def _picture(self, name: str, options: list[str]) -> str:
        captions = [option for option in options if not PICTURE_OPTION.fullmatch(option.strip())]
        is_small = any(SMALL_PICTURE.fullmatch(option.strip()) for option in options)
        picture = self._embed(name, self._plain("".join(captions[-1:])) or name, "thumb" if is_small else "")
        is_framed = any(option.strip().lower().startswith(("thumb", "frame", "mini")) for option in options)
        return f"<div>{picture}<br>{captions[-1]}</div>" if captions and is_framed else picture

    def _embed(self, name: str, description: str, form: str) -> str:
        name = name.replace("/", " ")
        if not name:
            return ""
        self.files[name] = None
        return self._finished(embed_for(name, description, form))

    def _finished(self, markup: str) -> str:
        return f"<x-verbatim>{self._expander.mark(escape(markup))}</x-verbatim>"

    def _plain(self, label: str) -> str:
        html = re.sub("'{2,}", "", self._expander.unmarked(label).replace(ANGLE, "<"))
        html = re.sub(r"<x-verbatim>[\[(]{2}(?:[^<|]*\|)?([^<|]*)[\])]{2}</x-verbatim>", r"\1", html)
        return " ".join(unescape(re.sub(r"<[^<>]*>", " ", html)).split())

    def _extension(self, name: str, attributes: str, content: str, arguments: Arguments) -> str:
        given = {key.lower(): "".join(value) for key, *value in ATTRIBUTE.findall(attributes)}
        match name:
            case "nowiki":
                return escape(unescape(content))
            case "syntaxhighlight" | "source" if "inline" in attributes:
                return f"<code>{escape(content)}</code>"
            case "pre":
                return f"<pre>{escape(unescape(re.sub('</?nowiki>', '', content)))}</pre>"
            case "syntaxhighlight" | "source":
                language = re.sub(r"[^a-z0-9+#-]", "", given.get("lang", "").lower())
                return f'<pre data-language="{language}">{escape(content)}</pre>'
            case "math":
                return verbatim(f"${' '.join(content.split())}$")
            case "ref":
                return self._footnote(given.get("name") or content, content, arguments)
            case "references":
                self._html(content, arguments)  # It may define the footnotes, which always end the page.
                return ""
            case "gallery":
                pictures = (
                    line.split("|") for line in self._expander.expand(content, arguments).splitlines() if line.strip()
                )
                return " ".join(self._picture(self.dump.title_of(first).name, rest) for first, *rest in pictures)
            case "poem" | "translate":
                return self._html(content.strip().replace("\n", "<br>" if name == "poem" else "\n"), arguments)
            case "infobox":
                return self._infobox(content, arguments)
            case "templatestyles" | "languages" | "section":
                return ""
        self.complain(f"the tag <{name}> is shown as code")
        source = escape(f"<{name}{attributes}>{content}</{name}>" if content else f"<{name}{attributes}/>")
        return f"<pre>{source}</pre>" if "\n" in content else f"<code>{source}</code>"

    def _footnote(self, name: str, content: str, arguments: Arguments) -> str:
        self._footnotes.setdefault(name, "")
        if content.strip():
            self._footnotes[name] = self._html(content.strip(), arguments)
        return verbatim(f"[^{list(self._footnotes).index(name) + 1}]")

    def _infobox(self, content: str, arguments: Arguments) -> str:
        """Fandom's portable infobox lists the template's arguments that it shows."""
        rows = []
        for field in BeautifulSoup(f"<infobox>{content}</infobox>", "xml").find_all(["title", "image", "data"]):
            source, label = str(field.get("source", "")), field.find("label")
            if value := arguments.get(source, "").replace(ANGLE, "<"):
                value = f"[[File:{value}]]" if field.name == "image" and "[[" not in value else value
                name = self._html(label.get_text()) if label else ""
                rows.append(f"<tr><th>{name}</th><td>{blocks.to_html(self._with_links(value))}</td></tr>")
        return f"<table>{''.join(rows)}</table>"
