from collections.abc import Callable
from html import escape
from itertools import islice

from wiki.markup.embeds import Embedder
from wiki.markup.names import anchor_of
from wiki.markup.references import Embed, Link
from wiki.markup.resolver import Resolver

MOST_PAGES = 5000  # Links to further pages work, but are never red.
MOST_FILES = 1000


def external(url: str, label: str) -> str:
    return f'<a href="{escape(url)}" rel="nofollow noopener noreferrer">{escape(label)}</a>'


def build(references: dict[str, Link | Embed], resolver: Resolver) -> Callable[[str], str]:
    """Asks the resolver about all references at once, and returns what gives the HTML for each one's source."""
    links = {source: link for source, link in references.items() if isinstance(link, Link)}
    embeds = {source: embed for source, embed in references.items() if isinstance(embed, Embed)}
    titles = dict.fromkeys(link.title for link in links.values() if link.title and not link.group)
    names = dict.fromkeys(embed.name for embed in embeds.values() if embed.needs_file)
    pages = resolver.pages(list(islice(titles, MOST_PAGES))) if titles else {}
    unfound = (link for link in links.values() if link.heading and not link.group and pages.get(link.title, "") is None)
    if whole_titles := dict.fromkeys(link.whole_title for link in unfound):
        pages |= resolver.pages(list(islice(whole_titles, MOST_PAGES)))
    embedder = Embedder(resolver.files(list(islice(names, MOST_FILES))) if names else {})
    anchors = {source: _anchor(link, pages, resolver) for source, link in links.items()}
    return lambda source: anchors.get(source) or embedder.html(embeds[source])


def _anchor(link: Link, pages: dict[str, str | None], resolver: Resolver) -> str:
    if link.url:
        return external(link.url, link.label)
    if not link.group and not pages.get(link.title) and pages.get(link.whole_title):
        link = link._replace(title=link.whole_title, heading="")
    known = "" if link.group else pages.get(link.title, "")
    url = known or (resolver.address(link.title, link.group) if link.title else "")
    url += f"#{anchor_of(link.heading)}" if link.heading else ""
    missing = ' class="missing"' if known is None else ""
    return f'<a{missing} href="{escape(url)}">{escape(link.label)}</a>'
