"""Docs trees, Notion, MediaWiki, Confluence, forums, and uploads of them."""

import gzip
import io
import re
import uuid
import zipfile
from html import escape

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from jobrunner.runs import Progress
from wiki import markup
from wiki.models import Group, Page, Post, Profile, Revision, Thread, UploadedExport
from wiki.pages.links import current_html
from wiki.transfer import bbcode, upload_job
from wiki.transfer.html_pages import to_markdown
from wiki.transfer.models import ImportedItem

ID = "0123456789abcdef0123456789abcde"


def folder_of(top, files):
    for path, text in files.items():
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).write_text(text)
    return top


def zip_of(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()


def outline(parent=None):
    pages = Page.objects.filter(parent=parent).order_by("position")
    return ", ".join(f"{page.title} ({inner})" if (inner := outline(page)) else page.title for page in pages)


def shown(title):
    return html.fromstring(f"<div>{current_html(Page.objects.get(title=title))}</div>")


def targets(title):
    return [Page.objects.get(slug=url.split("/")[4]) for url in shown(title).xpath("//a[contains(@href, '/p/')]/@href")]


DOCS = {
    "mkdocs.yml": "x: !!python/name:a.b\nnav: [index.md, {Tests: [testing/README.md]}, about.md]",
    "docs/index.md": "# Handbook\n\n[a](testing/) [b](my note.md) ![c](img/Untitled 19.png) [d](testing/unit/faq.md)",
    "docs/about.md": "# About `us`\n\nWords",
    "docs/faq.md": "# FAQ",
    "docs/my note.md": "Words",
    "docs/img/Untitled 19.png": "",
    "docs/testing/README.md": "# Testing",
    "docs/testing/.pages": "nav: [unit, ..., a-last.md]",
    "docs/testing/a-last.md": "# Last",
    "docs/testing/load.md": "# Load",
    "docs/testing/unit/faq.md": "# FAQ",
}


def test_a_docs_tree_keeps_its_order_titles_and_links(db, run, tmp_path):
    run("import_markdown", folder_of(tmp_path / "docs", DOCS))
    assert outline() == "Handbook, Testing (Unit (FAQ), Load, Last), About us, FAQ, my note"
    testing, note, faq = targets("Handbook")
    assert (testing.title, note.title, faq.parent.title) == ("Testing", "my note", "Unit")
    assert shown("Handbook").xpath("//img") and not shown("About us").xpath("//h1")
    assert "Added nothing" in run("import_markdown", tmp_path / "docs")


def test_a_group_that_was_imported_without_a_tree_gets_no_further_pages(db, run, tmp_path):
    run("import_markdown", folder_of(tmp_path / "docs", DOCS))
    Page.objects.update(parent=None, key=F("slug"))
    ImportedItem.objects.filter(item_id__in=[0, Page.objects.get(title="Unit").pk]).delete()
    Page.objects.filter(title="Unit").delete()
    count = Page.objects.count()
    run("import_markdown", tmp_path / "docs")
    assert Page.objects.count() == count


def test_notions_ids_go_and_its_databases_become_tables(db, run, tmp_path):
    inner = {
        f"Work {ID}1.md": f"# Work\n\n<aside>\n💡 Mind\n\n</aside>\n\n[Tasks](Work%20{ID}1/Tasks%20{ID}2.csv)",
        f"Work {ID}1/Tasks {ID}2_all.csv": "\ufeffName,Status\nPaint,a|b\n",
        f"Work {ID}1/Tasks {ID}2/Paint {ID}3.md": "# Paint\n\nStatus: a|b",
    }
    (tmp_path / "notion.zip").write_bytes(zip_of({"Part-1.zip": zip_of(inner | {f"Home {ID}4.md": "# Home"})}))
    run("import_markdown", tmp_path / "notion.zip")
    assert outline() == "Home, Work (Tasks (Paint))"
    assert [cell.text_content() for cell in shown("Tasks").xpath("//td")] == ["Paint", "a|b"]
    assert [page.title for page in (*targets("Work"), *targets("Tasks"))] == ["Tasks", "Paint"]
    assert "aside" not in shown("Work").text_content()


def dump(pages):
    def edit(number, text, who):
        person = f"<ip>{who}</ip>" if who[0].isdigit() else f"<username>{who}</username>"
        parts = f"<timestamp>2020-01-0{number}T00:00:00Z</timestamp><contributor>{person}</contributor>"
        return f"<revision>{parts}<text>{escape(text)}</text></revision>"

    body = ""
    for title, edits in pages.items():
        edits = [(edits, "Ada")] if isinstance(edits, str) else edits
        body += f"<page><title>{title}</title>{''.join(edit(n, *one) for n, one in enumerate(edits, 1))}</page>"
    spaces = '<namespace key="1">Talk</namespace><namespace key="10">Vorlage</namespace>'
    site = f"<siteinfo><sitename>Tea</sitename><namespaces>{spaces}</namespaces></siteinfo>"
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{site}{body}</mediawiki>'.encode()


WIKI = {
    "Tea": [("First", "Ada"), ("[[Chai]]s [[/Green]] [[File:cup.png|thumb|A cup]] [[Category:Drinks]]", "192.0.2.1")],
    "Tea/Green": "Green",
    "Chai": "#REDIRECT [[Tea/Green]]",
    "Talk:Tea": [
        ("== Milk? ==\nNo.", "Ben"),
        ("== Milk? ==\nNo.\n== Sugar? ==\n[[User:192.0.2.1|192.0.2.1]]", "192.0.2.1"),
    ],
    "Vorlage:Pick": "{{#switch:{{{1}}}|a|b=early|#default={{{else|late}}}}}<noinclude>Docs</noinclude>",
    "Vorlage:Row": "{{#if:{{{v|}}}|{{!}}-\n{{!}} {{{v}}} }}",
    "Vorlage:Loop": "{{Loop}}",
    "Vorlage:Bomb": "{{{1}}}" * 50,
}


def test_a_mediawiki_dump_brings_history_redirects_tags_tree_talk_and_images(db, run, tmp_path):
    (tmp_path / "d.xml.gz").write_bytes(gzip.compress(dump(WIKI)))
    images = folder_of(tmp_path / "images", {"a/ab/Cup.png": ""})
    assert "Would add" in run("import_mediawiki", tmp_path / "d.xml.gz", "--dry-run") and not Page.objects.exists()
    run("import_mediawiki", tmp_path / "d.xml.gz", "--images", images)
    tea = Page.objects.get(title="Tea")
    assert outline() == "Tea (Green)" and tea.tags == ["drinks"] and shown("Tea").xpath("//img")
    assert [page.title for page in targets("Tea")] == ["Green", "Green"]
    edits = tea.revisions.order_by("number")
    assert [(edit.author and edit.author.username, edit.created.day) for edit in edits] == [
        ("Ada-imported", 1),
        (None, 2),
    ]
    milk, sugar = tea.discussion.posts.order_by("number")
    assert (milk.author.username, sugar.author) == ("Ben-imported", None) and "192" not in sugar.text
    assert "Added nothing" in run("import_mediawiki", tmp_path / "d.xml.gz", "--images", images)


WIKITEXT = [
    ("{{Pick|a}} {{pick|z}} {{Pick|z|else=x}} {{#ifeq:01|1|same|other}}", "//p/text()", ["early late x same"]),
    ("{|\n! A\n{{Row|v=[[Tea|t]]}}\n{{Row}}\n|}", "//td/a/text()", ["t"]),
    ("{|\n| colspan=\"2\" style=\"x\" | ''a''\n|-\n| b || c\n|}", "//td[@colspan]//em/text()", ["a"]),
    (
        "a<ref name=n>Note</ref> b<ref name=n/>\n<references/>",
        "//*[contains(@class,'footnote-def')]/p/text()",
        ["Note"],
    ),
    ("* a\n*# b\n* c", "//ul/li/ol/li/text()", ["b"]),
    ("<chem>H2O</chem>", "//code/text()", ["<chem>H2O</chem>"]),
    ("<nowiki>[[x]] *y*</nowiki> costs $1 or $2", "//p/text()", ["[[x]] *y* costs $1 or $2"]),
    ("a{{Loop}}b", "//p/text()", ["ab"]),
    ("{{Bomb|" * 6 + "x" + "}}" * 6, "count(//pre)", 1),
]


def test_wikitext_is_shown_as_mediawiki_shows_it(db, run, tmp_path):
    (tmp_path / "d.xml").write_bytes(dump(WIKI | {f"Case {n}": text for n, (text, *_) in enumerate(WIKITEXT)}))
    run("import_mediawiki", tmp_path / "d.xml")
    assert [shown(f"Case {n}").xpath(path) for n, (_, path, _) in enumerate(WIKITEXT)] == [case[2] for case in WIKITEXT]


def test_a_damaged_dump_is_refused_by_name(db, run, tmp_path):
    (tmp_path / "d.xml").write_bytes(dump(WIKI)[:-30])
    with pytest.raises(CommandError, match=r"d\.xml is not a MediaWiki dump"):
        run("import_mediawiki", tmp_path / "d.xml")


@given(st.text("ab1.*_`[]<>#$|\\&;~-+=! ", min_size=1, max_size=12).filter(str.strip))
def test_text_stays_text_on_its_way_to_markdown(text):
    rendered = markup.render(to_markdown(f"<p>{escape(text)}</p>"))
    assert html.fromstring(f"<div>{rendered}</div>").text_content().split() == text.split()


def confluence_page(title, body, trail=""):
    return f"""<ol id="breadcrumbs"><li><a href="index.html">Team</a></li>{trail}</ol>
        <span id="title-text">Team : {title}</span>
        <div class="page-metadata">Created by <span class="author">Ada L</span>,
        last modified by <span class="editor">Ben</span> on Oct 08, 2024</div><div id="main-content">{body}</div>"""


SPACE = {
    "index.html": '<title>T (Team)</title><div id="main-content"></div><li><a href="Home_1.html">Home</a></li>',
    "Home_1.html": confluence_page(
        "Home",
        """<a href="2.html">Next</a><img src="attachments/1/9.png?width=7" data-linked-resource-default-alias="map.png">
        <div class="confluence-information-macro confluence-information-macro-tip"><p>Mind</p></div>
        <pre data-syntaxhighlighter-params="brush: py; gutter: false">x = 1</pre>
        <ul class="inline-task-list"><li class="checked">Done</li></ul>
        <div class="labelsAlphaList"><ol><li>A-Z</li></ol></div>""",
    ),
    "2.html": confluence_page("Plan: A/B", "Words", '<li><a href="Home_1.html">Home</a></li>'),
    "attachments/1/9.png": "",
}


def test_a_confluence_space_brings_its_tree_files_and_macros(db, run, tmp_path):
    run("import_confluence", folder_of(tmp_path / "space", SPACE))
    home = Page.objects.get(title="Home")
    assert outline() == "Home (Plan: A/B)" and home.group.name == "Team" and targets("Home")[0].parent == home
    assert all(part in home.text for part in ("((resource:map.png|", "> [!TIP]", "```py\nx = 1", "- [x] Done"))
    assert "A-Z" not in home.text
    edit = home.revisions.get()
    assert (edit.author.username, f"{edit.created:%F}", edit.reason) == (
        "Ben-imported",
        "2024-10-08",
        "Created by Ada L",
    )


def test_a_forum_comes_with_replies_and_members_and_is_private_unless_it_says_so(db, run, tmp_path):
    files = {
        "items.csv": "item_id;group;title;text;author_id;public\n1;Open;Hello;Hi;7;t\n2;Staff;Secret;Hush;7;\n",
        "replies.csv": "reply_id,item_id,author_id,text,created,format\n"
        "2,1,8.0,[b]Late[/b],2020-01-03,bbcode\n1,1,7.0,Early,2020-01-02,\n",
        "users.csv": "user_id,name,email\n7,Ada L,ada@example.org\n",
    }
    run("import_csv", folder_of(tmp_path / "forum", files), "--as=threads")
    assert {group.name: group.is_public for group in Group.objects.all()} == {"Open": True, "Staff": False}
    posts = Thread.objects.get(title="Hello").posts.order_by("number")
    assert [(post.author.username, post.text.strip()) for post in posts][1:] == [
        ("Ada.L", "Early"),
        ("user8", "**Late**"),
    ]
    assert "Added nothing" in run("import_csv", tmp_path / "forum", "--as=threads")
    (tmp_path / "forum/replies.csv").write_text("reply_id,item_id,text,created\n3,1,Hi,43853.4\n")
    with pytest.raises(CommandError, match=r"replies\.csv: created holds numbers"):
        run("import_csv", tmp_path / "forum", "--as=threads")


def test_an_imported_member_gets_a_first_password_by_mail(db, run, tmp_path, client, settings, mailoutbox):
    settings.WAYPOST_SENDS_MAIL = True
    files = {
        "items.csv": "item_id,title,text,author_id\n1,Hello,Hi,7\n",
        "replies.csv": "reply_id,item_id,text\n1,1,Yes\n",
        "users.csv": "user_id,name,email\n7,ada,ada@example.org\n",
    }
    run("import_csv", folder_of(tmp_path / "forum", files), "--as=threads")
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    form = client.get(re.search(r"http\S+/key/\S+", mailoutbox[0].body)[0]).url
    client.post(form, {"password1": "long and new 1", "password2": "long and new 1"})
    assert client.login(username="ada", password="long and new 1")


def test_phpbbs_stored_text_becomes_markdown():
    stored = '<r><QUOTE><s>[quote="Ada" post_id=1]</s>a &lt; b<e>[/quote]</e></QUOTE>'
    stored += "[code][b]x[/code][list]\n[*]one[*]two[/list]</r>"
    assert re.sub(r"\s+", " ", bbcode.to_markdown(stored)) == "> **Ada** > > a \\< b ``` [b]x ``` - one - two "


@pytest.mark.parametrize(
    ("name", "content"), [("wiki.xml", dump(WIKI)), ("space.zip", zip_of(SPACE))], ids=["xml", "zip"]
)
def test_an_upload_makes_a_private_group_once_and_no_account(cast, as_, name, content):
    client, token, accounts = as_(cast.member), uuid.uuid4(), User.objects.count()
    for _ in range(2):
        url = client.post("/imports/", {"file": SimpleUploadedFile(name, content), "token": token, "name": "Moved"}).url
    assert "Refresh" in client.get(url) and as_(cast.outsider).get(url).status_code == 404
    upload_job.run(Progress())
    export = UploadedExport.objects.get()
    assert (export.group.name, export.group.owner, export.group.is_public) == ("Moved", cast.member, False)
    assert User.objects.count() == accounts and not Revision.objects.exclude(author=None).exists()
    assert (
        Revision.objects.filter(reason__regex="^(Ada|Ben)").exists() and not Post.objects.exclude(author=None).exists()
    )
    assert "Open the group" in client.get(url).text and not export.file.exists()


def test_an_uploads_counts_and_missing_authors_are_in_the_members_language(cast, as_):
    Profile.objects.update_or_create(user=cast.member, defaults={"language": "de"})
    client, notes = as_(cast.member), zip_of({"Eins.md": "eins", "Zwei.md": "zwei"})
    url = client.post("/imports/", {"file": SimpleUploadedFile("notes.zip", notes), "token": uuid.uuid4()}).url
    upload_job.run(Progress())
    assert html.fromstring(client.get(url).text).xpath("normalize-space(//p[@role='status'])") == "Fertig Seiten: 2"
    history = html.fromstring(client.get(Page.objects.get(title="Eins").get_absolute_url() + "history/").text)
    assert history.xpath("//main//span[contains(@class, 'avatar')]/text()") == ["J"]  # For "Jemand".


def test_an_upload_that_is_no_export_says_so_without_the_servers_paths(cast, as_):
    data = {"file": SimpleUploadedFile("notes.txt", b"words"), "token": uuid.uuid4()}
    url = as_(cast.member).post("/imports/", data).url
    upload_job.run(Progress())
    page = as_(cast.member).get(url).text
    assert "notes.txt is neither" in page and ".imports" not in page


def test_authorship_is_given_only_where_the_person_can_already_read(cast, as_, run, tmp_path):
    run("import_confluence", folder_of(tmp_path / "space", SPACE), "--owner", "owner")
    for person, count in ((cast.admin, 0), (cast.owner, 2)):
        as_(cast.admin).post("/admin/imported-authors/", {"stand_in": "Ben-imported", "person": person.username})
        assert Revision.objects.filter(author=person).count() == count
    assert as_(cast.admin).post("/admin/imported-authors/", {"stand_in": "owner", "person": "admin"}).status_code == 404
