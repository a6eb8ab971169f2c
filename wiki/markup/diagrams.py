"""Mermaid diagrams. A text's HTML only points to a picture, which is drawn when it is first asked for."""

import re
from html import escape, unescape

from django.utils.html import format_html
from django.utils.translation import gettext as _

from wiki.markup.resolver import Resolver

BLOCK = re.compile(r'<pre><code class="language-mermaid">([^<]*+)</code></pre>', re.IGNORECASE)
VIEW_BOX = re.compile(r'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"')
MOST_DIAGRAMS = 100  # In one text. Further ones are shown as written.


def point_to_pictures(html: str, resolver: Resolver) -> str:
    def figure(found: re.Match[str]) -> str:
        if not (url := resolver.diagram_address(unescape(found[1]))):
            return found[0]
        picture = format_html('<a href="{0}"><img src="{0}" alt="{1}"></a>', url, _("Diagram"))
        source = f"<details><summary>{escape(_('Source'))}</summary>{found[0]}</details>"
        return f'<figure class="diagram">{picture}{source}</figure>'

    return BLOCK.sub(figure, html, count=MOST_DIAGRAMS)


def draw(source: str) -> tuple[bool, str]:
    """Return True and the SVG, or False and Mermaid's complaint. It runs a script engine, so call it in a child."""
    import mermaidx

    try:
        svg = mermaidx.render(source, theme="neutral", config={"securityLevel": "strict"}).svg()
    except RuntimeError as error:
        return False, str(error)
    if size := VIEW_BOX.search(svg):  # A picture needs a size of its own.
        svg = svg.replace('width="100%"', f'width="{size[1]}"', 1)
    return True, svg
