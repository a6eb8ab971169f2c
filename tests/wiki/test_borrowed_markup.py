"""Markup and documents that come from other programs."""

import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from wiki import markup
from wiki.groups.models import Group
from wiki.markup import editing, references
from wiki.markup.pasted import to_markdown
from wiki.pages import links
from wiki.pages.actions import create_page

WORD = """<html><head><style>p{}</style></head><body><h1>Plan</h1>
<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>1.<span>&nbsp;</span></span>\
<![endif]>Buy<o:p></o:p></p>
<p style='mso-list:l0 level2 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>o</span><![endif]><b>film</b></p>
<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>2.</span><![endif]>Show</p>
<table><tr><td><p>Day</p></td></tr><tr><td><p>a|b</p></td></tr></table></body></html>"""
GOOGLE = """<b style="font-weight:normal" id="docs-internal-guid-1"><h2><span style="font-weight:700">Plan</span></h2>
<ul><li><p><span style="font-weight:700">Buy</span></p></li><ul><li><p><a href="https://a.example/"><span
style="font-style:italic">film</span></a></p></li></ul></ul></b>"""
WEB = """<p>1. Not a *list*</p><pre><code class="language-py">a = 1</code></pre><img alt="Reel" src="https://a.example/r">"""


def tags(text):
    return re.sub(r"\s*(<[^>]*>)\s*", r"\1", re.sub(r"</?p>", "", markup.render(text)))


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "!!! note\n    Body\n\nAfter",
            '"markdown-alert-note"><div class="alert-title">Note</div>Body</blockquote>After',
        ),
        ('!!! danger "Be *quick*"\n\n    - a', 'caution"><div class="alert-title">Be<em>quick</em></div><ul>'),
        ('??? tip "Why"\n    Because', '<details class="markdown-alert-tip"><summary>Why</summary>Because</details>'),
        ('=== "A"\n    a\n\n=== "B"\n    b', 'a</details><details open=""><summary>B</summary>b</details></div>'),
        ("::::tip[Outer]\n:::warning Inner\nx\n:::\n::::\ny", "Inner</div>x</blockquote></blockquote>y"),
        ("1. Step\n\n    !!! note\n        Body\n\n2. Next", "Body</blockquote></li><li>Next"),
        ("```\n!!! note\n```", "<code>!!! note</code>"),
        ("$$\na\n- b\n$$", "<mi>a</mi><mo>−</mo><mi>b</mi>"),
    ],
)
def test_blocks_from_other_programs(text, html):
    assert html in tags(text)


def test_aligned_formulas_have_rows_and_no_ampersands():
    html = markup.render("$$\n\\begin{aligned}\na &= b \\\\\nc &= d\n\\end{aligned}\n$$")
    assert (html.count("<mtr>"), "&amp;" in html, "(1)" in html) == (2, False, False)


@given(st.text("a #@|[]&;`'5", min_size=1).map(lambda title: " ".join(title.split())).filter(bool))
def test_a_written_link_names_its_title(title):
    assert references.parse(references.link_to(title)) == references.Link(title, title)


def test_a_title_with_a_hash_is_found_typed_or_completed(cast, as_):
    issue = create_page(cast.owner, cast.group, title="Issue#5")
    [offer] = as_(cast.member).get("/g/film-club/pages/titles/?q=iss").json()["links"]
    page = create_page(cast.owner, cast.group, title="Notes", text=f"[[Issue#5]] {offer['markup']}")
    assert page.html.count(f'<a href="{issue.get_absolute_url()}">Issue#5</a>') == 2


def test_a_diagram_is_served_as_a_picture_or_says_what_is_wrong(cast, client):
    Group.objects.update(join_rule="open")
    text = "```mermaid\nflowchart LR\n  Projector --> Screen\n```\n\n```mermaid\nflowchart LR\n  A -->\n```"
    good, bad = re.findall(r'<img src="([^"]*)"', create_page(cast.owner, cast.group, title="Room", text=text).html)
    drawn = client.get(good)
    assert b"Projector" in drawn.getvalue()
    assert drawn["Content-Security-Policy"].startswith("sandbox")
    assert "Parse error" in client.get(bad).text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (WORD, "# Plan\n\n1. Buy\n   - **film**\n1. Show\n\n| Day |\n| --- |\n| a\\|b |"),
        (GOOGLE, "## Plan\n\n- **Buy**\n  - [*film*](https://a.example/)"),
        (WEB, "1\\. Not a \\*list\\*\n\n```py\na = 1\n```\n\n![Reel](<https://a.example/r>)"),
    ],
    ids=["word", "google", "web"],
)
def test_pasted_html_keeps_its_structure(html, text):
    assert to_markdown(html) == text


def word_document():
    spaces = {
        "w": "wordprocessingml/2006/main",
        "r": "officeDocument/2006/relationships",
    }
    names = " ".join(f'xmlns:{name}="http://schemas.openxmlformats.org/{path}"' for name, path in spaces.items())
    body = '<w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr><w:r><w:t>Agenda</w:t></w:r></w:p>'
    body += '<w:p><w:r><w:pict><v:imagedata r:id="p" xmlns:v="urn:schemas-microsoft-com:vml"/></w:pict></w:r></w:p>'
    related = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    related += '<Relationship Id="p" Type="image" Target="media/p.png"/></Relationships>'
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "PNG")
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f"<w:document {names}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/_rels/document.xml.rels", related)
        archive.writestr("word/media/p.png", picture.getvalue())
    return content.getvalue()


def test_a_word_document_becomes_a_page_with_its_pictures(cast, as_):
    def send(content):
        return as_(cast.member).post(
            "/g/film-club/pages/new/word/", {"document": SimpleUploadedFile("May.docx", content)}
        )

    assert "could not be read" in send(b"Not a zip").text
    send(word_document())
    page = cast.group.pages.get(title="May")
    assert page.text.startswith("### Agenda")
    assert "<img" in links.current_html(page)


PIECES = [
    "a",
    " ",
    "\n",
    "\n\n",
    "\t",
    "- ",
    "1. ",
    "> ",
    "# ",
    "```",
    "|",
    "-|-",
    "*",
    "[[é]]",
    "!!! note",
    "$$",
    "<b>",
    "[x]: y",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_the_editor_is_given_every_line_once(text):
    reading = editing.read(text, markup.Resolver())
    assert "\n".join([*(line for gap, lines in reading.originals for line in gap + lines), *reading.tail]) == text


def test_editors_are_told_who_else_has_the_page_open(cast, as_):
    address = create_page(cast.owner, cast.group, title="Rules").get_absolute_url() + "presence/"
    owner, member = as_(cast.owner), as_(cast.member)
    assert owner.post(address).json() == {"notice": ""}
    assert member.post(address).json() == {"notice": "owner is also editing this page."}
    owner.post(address, {"leaving": ""})
    assert member.post(address).json() == {"notice": ""}
