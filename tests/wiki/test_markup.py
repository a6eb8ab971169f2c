import html
import re
import sqlite3
import subprocess

import lxml.html
import pytest
from django.utils.html import format_html
from hypothesis import given
from hypothesis import strategies as st

from tests.support.live import WAYPOST
from wiki.markup import Resolver, TextRule, render
from wiki.markup.resolver import File


def bare(text, format, **options):
    return re.sub(r' rel="[^"]*"|</?tbody>|\n', "", render(text, format=format, **options))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("==E=mc2==", '<h2 id="s-emc2">E=mc2</h2>'),
        ("un'''believ'''able, ''it's'' '''''so'''''", "un<strong>believ</strong>able, <em>it's</em> <strong><em>so"),
        ("''a '''b''' c''", "<em>a <strong>b</strong> c</em>"),
        ("{|\n|+ C\n!Film!!Score\n|}", "<caption>C</caption><tr><th>Film</th><th>Score</th></tr>"),
        ("{|\n|[[Main|home]]||-5|x\n|}", '<td><a href="Main">home</a></td><td>-5</td><td>x</td>'),
        ('{|\n|rowspan="2"|a||||c\n|}', '<td rowspan="2">a</td><td></td><td>c</td>'),
        ('{|\n| style="text-align:right;"| a\n|}', '<td class="align-right">a</td>'),
        ('like {{style="color:red" red}}', 'like <span class="colour-red">red</span>'),
        ("* a\n** b\n*# c\n* d", "<ul><li>a<ul><li>b</li></ul><ol><li>c</li></ol></li><li>d</li></ul>"),
        (";term: meaning", "<dl><dt>term</dt><dd>meaning</dd></dl>"),
        (":: in\nand on", '<p class="indent-2">in and on</p>'),
        (" as ''typed''", "as <em>typed</em></pre>"),
        ("use <nowiki>[[x]] ''y''</nowiki>", "use <code>[[x]] ''y''</code>"),
        ("<code>x</code> <u>y</u> &#8594;", "&lt;code&gt;x&lt;/code&gt; <u>y</u> →"),
        ("[[A@B|one]] [[C@D|two]]", '<a href="../A/B">one</a> <a href="../C/D">two</a>'),
        ("[[sequel|Two#The End|next]]", '<a href="Two#s-the-end">sequel:next</a>'),
        ("[https://example.org/a text]", '<a href="https://example.org/a">text</a>'),
        ("{{See also|Old Films}}", '(<a href="Old_Films">Old Films</a>)'),
        ("{{center|{{fraction|1|2}}}}", '<div class="align-center"><p><small>1/2</small></p></div>'),
        ("{{cite|title=A}}{{cite|title=B}}\n{{reflist|1}}", '<li id="s-note-1">A</li><li id="s-note-2">B</li>'),
        ("{{unknown|x}}", "{{unknown|x}}"),
        ("`(a+1)/b`", "<mn>1</mn></mrow><mrow><mi>b</mi></mrow></mfrac>"),
        ("`[[1,2],[3,4]]`", "<mtr><mtd><mn>3</mn></mtd><mtd><mn>4</mn></mtd></mtr>"),
        ("((resource-data:text/csv;base64,YSxiCjEsMgo=#noheadings#B2#B2|d))", "<tr><td>2</td></tr>"),
        ("((resource-qr:hello|code))", '<img src="data:image/png;base64,'),
    ],
)
def test_wikitext(text, expected):
    assert expected in bare(text, "wikitext")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a|b\n-|-:\n[[P|x]]|2", '<td><a href="P">x</a></td><td class="align-right">2</td>'),
        ("```python\nif a: '[[b]]'\n```", '<span class="code-keyword">if</span>'),
        ("`[[x]] ((resource:a|b))`", "<code>[[x]] ((resource:a|b))</code>"),
        ("a[^n]\n\n[^n]: note", '<a href="#s-n">1</a>'),
        ("$x^2$ costs $5 or $6", "<msup><mi>x</mi><mn>2</mn></msup></mrow></math> costs $5 or $6"),
        ("List<String> <kbd>K</kbd>", "List&lt;String&gt; <kbd>K</kbd>"),
        ("See https://example.org/a_(b).", '<a href="https://example.org/a_(b)">https://example.org/a_(b)</a>.'),
        ("![far](https://example.org/a.png)", '<p><a href="https://example.org/a.png">far</a></p>'),
        ("[[C#]] [[1]](/x)", '<a href="C%23">C#</a> <a href="/x">[1]</a>'),
        ('[a](/ "<h1>x</h1>")', 'title="&lt;h1&gt;x&lt;/h1&gt;"'),
        ("# A\n# A", '<h1 id="s-a">A</h1><h1 id="s-a-1">A</h1>'),
        ('<div class="cover" id="main">x</div>', '<div id="s-main">x</div>'),
        ("((resource:gone.png|A poster))", '<span class="missing">A poster</span>'),
    ],
)
def test_markdown(text, expected):
    assert expected in bare(text, "markdown")


def test_four_sections_get_a_contents_list():
    assert "contents" not in render("## a\n## b\n## c", contents=True)
    assert '<li class="level-3"><a href="#s-e">e</a>' in render("## a\n## b\n## c\n## d\n### e", contents=True)


def test_text_rules_leave_code_and_urls_alone():
    rule = TextRule(re.compile(r"@(\w+)"), lambda found: format_html("<b>{}</b>", found[1]))
    assert re.findall("<b>(.*?)</b>", render("@a `@b` https://example.org/@c [@d](/) [[P]] @e", rules=[rule])) == [
        *"ae"
    ]


PIECES = """
[[ ]] | {{ }} {| |} |- !! ''' '' == ` $ * # > [ ]( ) ![ <pre> </pre> <nowiki> </nowiki> <math> </math> <table>
<td> </div> <script> <a <img src=x href=javascript:x onerror=x " ' ((resource: ((resource-bargraph:##(1,1) )) cite url=
javascript:x style="color:red" https://a.b/ \\text{ } &#xFDD0;0&#xFDD1; &lt; <!-- --> a center See"""


@pytest.mark.parametrize("format", ["markdown", "wikitext"])
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n\n"]) | st.text(max_size=2), max_size=40))
def test_no_text_yields_a_script_or_an_error(format, pieces):
    for element in lxml.html.fromstring(f"<div>{render(''.join(pieces), format=format)}</div>").iter():
        assert element.tag not in ("script", "style", "iframe")
        assert not [name for name in element.attrib if name.startswith("on") or name == "style"]
        assert not element.get("href", "").lower().startswith("javascript:")


@pytest.mark.parametrize(("format", "unit"), [("markdown", ">"), ("markdown", "<b>"), ("wikitext", "{|\n|")])
def test_absurd_nesting_is_flattened_and_keeps_its_words(format, unit):
    assert "kept" in render(unit * 20_000 + "kept", format=format)


@pytest.fixture
def chart(tmp_path):
    class OneFile(Resolver):
        def files(self, names):
            return dict.fromkeys(names, File("text", "text/csv", "/r/1/", location=tmp_path / "a.csv"))

    def draw(content, markup="((resource-bargraph:a.csv|Sales))"):
        (tmp_path / "a.csv").write_bytes(content)
        drawn = render(markup, OneFile())
        return re.findall("<title>(.*?)</title>", drawn) or drawn

    return draw


@pytest.mark.parametrize(
    "content",
    [
        "Town,Sales\nZürich,1200.5\nOslo,-3\nTotal,1197.5\n".encode(),
        "Town;Sales\r\nZürich;1.200,5\r\n;\r\nOslo;-3\r\n".encode("cp1252"),
        "Report, May\t\n\nTown\tSales\nZürich\t1200.5\nOslo\t-3".encode("utf-16"),
        'sep=,\nZürich,"$1,200.50"\nOslo,(3)\n'.encode("utf-8-sig"),
    ],
)
def test_a_chart_reads_a_sheet_however_it_was_saved(chart, content):
    assert chart(content) == ["Zürich: 1200.5", "Oslo: -3"]


@pytest.mark.parametrize("kind", ["bargraph", "linegraph", "pointgraph"])
def test_a_chart_takes_ranges(chart, kind):
    assert chart(b"a,1,4\nb,2,5\nc,3,6", f"((resource-{kind}:a.csv##A2#A3#C2#C3|d))") == ["b: 5", "c: 6"]


@pytest.mark.parametrize(("points", "axis"), [("(a,0)#(b,2)", "0 1 2"), ("(a,0)#(b,0.4)", "0 0.1 0.2 0.3 0.4")])
def test_a_chart_of_whole_numbers_has_a_whole_axis(points, axis):
    assert re.findall('"end">([^<]+)', render(f"((resource-bargraph:##{points}|d))")) == axis.split()


@pytest.mark.parametrize("content", [b"Region,2023\nNorth,10\nSouth,30", b"Month,Sales\nJan,\nNorth,10\nSouth,30"])
def test_a_charts_header_may_be_a_year_or_stand_above_a_gap(chart, content):
    assert chart(content) == ["North: 10", "South: 30"]


def test_a_chart_names_the_cell_that_it_cannot_read(chart):
    assert "“1.200” could be" in chart(b"a;1.200\nb;3")
    assert "“few” is not a number" in chart(b"a,1\nb,few")


def test_the_command_needs_no_database(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:////no/such/folder/site.db")
    done = subprocess.run([*WAYPOST, "render", "--format", "wikitext"], input="''é''".encode(), capture_output=True)
    assert done.stdout.decode() == "<p><em>é</em></p>\n"


def test_yioops_own_pages_leave_no_markup(shared):
    database = sqlite3.connect(f"file:{shared}/data/yioop/data/public_default.db?immutable=1", uri=True)
    for title, page in database.execute("SELECT title, page FROM group_page_history"):
        tree = lxml.html.fromstring(
            f"<div>{render(html.unescape(page.split('END_HEAD_VARS')[-1]), format='wikitext')}</div>"
        )
        for example in tree.xpath("//pre | //code | //math | //sub"):
            example.drop_tree()
        assert not re.findall(r"''|\[\[|\{\{|\(\(resource|\{\||==|`", tree.text_content()), title


def test_a_formula_can_hold_no_html_and_no_macro():
    assert "<mtext>x&lt;y</mtext>" in render(r"$\text{x<y}$")
    assert "javascript" not in render(r"$\href{javascript:x}{a}$")
    assert render("$" + r"\sqrt " * 330 + "x$")
    assert render(r"$\def\a{\a\a}\a$").startswith("<p><code>")


def test_a_forged_mark_cannot_hide_a_script_address():
    assert "javascript" not in render('[[a]] <a href="java&#xFDD0;9&#xFDD1;script:x">b</a> &#xFDD0;9&#xFDD1;')


def test_a_long_paragraph_comes_through_whole():
    text = "a&<é " * 5000 + "b"
    assert lxml.html.fromstring(render(text)).text == text
