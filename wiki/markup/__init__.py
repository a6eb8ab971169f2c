"""Text to safe HTML. Nothing here touches the database.

    text -> links and embeds lifted out -> a dialect's HTML -> sanitiser -> links, embeds, maths and code put in

Members' HTML ends at the sanitiser. What comes after it is built by this package from escaped parts.
"""

from collections.abc import Sequence

from django.conf import settings
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from wiki.markup import code, diagrams, headings, markdown, maths, references, sanitiser, wikitext
from wiki.markup.resolver import Resolver
from wiki.markup.text_runs import TextRule, add_text_rule, fill_in, render_plain

__all__ = ["DIALECTS", "Resolver", "TextRule", "add_text_rule", "render", "render_plain"]

DIALECTS = {"markdown": markdown, "wikitext": wikitext}


def render(
    text: str,
    resolver: Resolver | None = None,
    *,
    format: str = "markdown",
    contents: bool = False,
    rules: Sequence[TextRule] = (),
) -> SafeString:
    """`contents` gives a long text a contents list. `rules` apply to this text alone, before the registered ones."""
    with translation.override(settings.LANGUAGE_CODE):  # It is stored, and every reader is shown the same.
        dialect = DIALECTS[format]
        text, lifted = references.lift(text, dialect.REFERENCE)
        html = sanitiser.clean(dialect.to_html(text))
        resolver = resolver or Resolver()
        html = diagrams.point_to_pictures(fill_in(html, lifted, resolver, rules), resolver)
        return mark_safe(headings.mark_up(maths.typeset(code.highlight(html)), contents=contents))
