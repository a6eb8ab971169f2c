import base64
from contextlib import suppress

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from wiki import markup
from wiki.transfer.naming import Titles, Wanted
from wiki.transfer.vault import front_matter
from wiki.transfer.vault.index import Index
from wiki.transfer.vault.rewriting import Habits, Rewriter
from wiki.transfer.yioop import posts, values

MARKS = "[[ ]] ![[ | # ^ ]( ) [ ] ! ` ``` %% == $ \\ é 映 A a.png ../ / : --- ''' '' {{ }} {| |} * < > & \0 &a *a ))"
PIECES = [*MARKS.split(), "\n", "\n\n", " ", "> [!tip] ", "<img src=", "<u>", "<nowiki>", "tags: ", "((resource:"]
tangles = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
many = settings(max_examples=300)


def rewritten(text):
    index, titles = Index(["A.md", "i/a.png"], {}), Titles({"A.md": Wanted("A")})
    return Rewriter("A.md", index, titles, Habits(len(text) % 2 == 0, True, True, True), print).rewrite(text)


@many
@given(tangles)
def test_rewriting_leaves_code_alone(text):
    code = "~~~\n" + text.replace("\0", "") + "\n~~~\n\n"
    assert rewritten(code + text).startswith(code)


@many
@given(tangles)
def test_front_matter_never_loses_the_body(text):
    assert "body" in front_matter.parse(f"---\n{text}\n---\nbody").text


@many
@given(tangles)
def test_any_post_converts(text):
    assert "\ufdd0" not in posts.to_markdown(text)


@many
@given(st.text("ab1 *_#$<>&\\[]()~+-.!|", max_size=30))
def test_plain_text_in_a_post_reads_the_same(text):
    def words(html):
        return BeautifulSoup(html, "lxml").text.split()

    assert words(markup.render(posts.to_markdown(text))) == words(markup.render(text, format="wikitext"))


@given(st.dictionaries(st.text('a";}é', max_size=5), st.text('b";}映\n', max_size=9)))
def test_form_fields_are_read_by_their_length_in_bytes(fields):
    items = "".join(f's:{len(item.encode())}:"{item}";' for pair in fields.items() for item in pair)
    assert values.form_fields(base64.b64encode(f"a:{len(fields)}:{{{items}}}".encode()).decode()) == fields


@given(st.binary(max_size=60))
def test_damaged_values_raise_only_value_errors(data):
    encoded = base64.b64encode(b"a:1:{" + data).decode()
    with suppress(ValueError):
        assert isinstance(values.form_fields(encoded), dict)
    with suppress(ValueError):
        assert isinstance(values.decrypt(encoded, base64.b64encode(bytes(32)).decode()), bytes)
    assert values.split_page(data + b"END_HEAD_VARSbody")[1] == "body"


def test_a_posts_lists_keep_their_kind_and_nesting():
    html = BeautifulSoup(markup.render(posts.to_markdown("# a\n## b\n# c\n\nd\n\n* e")), "lxml")
    assert [len(html.select(css)) for css in ("body > ol > li", "ol ol > li", "ul > li")] == [2, 1, 1]
