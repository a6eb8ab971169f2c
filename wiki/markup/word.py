"""A Word document as Markdown and pictures. It is a member's file, so call `read` in a child."""

from io import BytesIO
from mimetypes import guess_extension
from typing import Any, NamedTuple

from wiki.markup.pasted import to_markdown
from wiki.markup.references import embed_for

STYLES = [
    "p[style-name='Title'] => h1:fresh",
    # A page's title is its first level, so Word's headings each go one down.
    *(f"p[style-name='Heading {level}'] => h{level + 1}:fresh" for level in range(1, 6)),
    *(f"p.Heading{level} => h{level + 1}:fresh" for level in range(1, 6)),
    "p[style-name='Quote'] => blockquote > p:fresh",
    "p[style-name='List Bullet'] => ul > li:fresh",
    "p[style-name='List Number'] => ol > li:fresh",
]


class Document(NamedTuple):
    text: str
    pictures: dict[str, bytes]


def read(content: bytes) -> Document:
    import mammoth

    pictures: dict[str, bytes] = {}

    def keep(image: Any) -> dict[str, str]:
        name = f"picture-{len(pictures) + 1}{guess_extension(image.content_type or '') or ''}"
        with image.open() as stream:
            pictures[name] = stream.read()
        return {"data-markup": embed_for(name, image.alt_text or name)}

    converted = mammoth.convert_to_html(
        BytesIO(content), style_map="\n".join(STYLES), convert_image=mammoth.images.img_element(keep)
    )
    return Document(to_markdown(converted.value), pictures)
