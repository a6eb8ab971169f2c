import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.core.management import CommandError

from wiki.models import Group, Notification, Page, Resource
from wiki.pages import actions

VAULT = {
    ".obsidian/app.json": "{}",
    "Start.md": "---\ntags: [Plan, '#x']\naliases: Begin\nrating: 5\n---\n"
    "[[Soup|broth]] [[b/Soup#Salt]] [md](a/Soup.md) [ref][r] [[Nowhere]] `[[Soup|code]]` %%private%% ==bright==\n\n"
    "![[pot (1).png|300]] ![lid](<img/pot (1).png> 'A title') <img src='img/pot%20(1).png'> ![[gone.png]]\n\n"
    "> [!question]- Why\n> Because\n\n| a |\n|---|\n| [[Soup\\|cell]] |\n\n[r]: b/Soup.md\n",
    "a/Soup.md": "Back to [[Begin]].\nCrème #dinner",
    "b/Soup.md": "## Salt\n\nA pinch. ^b41f9c\n\nx^2",
    "Empty.md": "",
    "img/pot (1).png": b"picture",
    "spare.pdf": b"unused",
}


def prose(client, title):
    html = client.get(Page.objects.get(title=title).get_absolute_url()).content
    return BeautifulSoup(html, "lxml").select_one(".prose")


def links_in(prose):
    return {a.text: a["href"].rstrip("/").rpartition("/")[2] or a["href"] for a in prose.select("a") if a.text}


@pytest.mark.parametrize("packed", [False, True])
def test_a_vault_keeps_its_links_and_images(run, folder, cast, as_, packed):
    source = folder(VAULT)
    output = run("import_markdown", shutil.make_archive(source, "zip", source.parent, "Notes") if packed else source)

    shown, soup, other = (
        prose(as_(cast.admin), "Start"),
        *Page.objects.filter(title__startswith="Soup").order_by("parent__title"),
    )
    addresses = {a.text: a["href"] for a in shown.select("a")}
    assert addresses["broth"] == addresses["md"] == addresses["cell"] == soup.get_absolute_url()
    assert (addresses["ref"], addresses["Soup › Salt"]) == (url := other.get_absolute_url(), f"{url}#s-salt")
    assert [as_(cast.admin).get(img["src"]).getvalue() for img in shown.select("img")] == [b"picture"] * 3
    assert shown.code.text == "[[Soup|code]]"
    assert shown.mark.text == "bright"
    assert "private" not in shown.text and "[!" not in shown.text and "rating: 5" in shown.text
    assert Page.objects.get(title="Start").tags == ["plan", "x"]
    assert "/p/start/" in soup.html
    assert BeautifulSoup(other.html, "lxml").text.split() == ["Salt", "A", "pinch.", "x^2"]
    assert soup.tags == ["dinner"] and "<br" in soup.html
    assert Resource.objects.get(page__title="Other files").name == "spare.pdf"
    assert "gone.png is not in the folder" in output
    assert as_(cast.member).get(soup.get_absolute_url()).status_code == 404


def test_a_github_wiki_has_its_labels_first(run, folder, cast, as_):
    home = "[[Read this|Getting Started]] [[getting started]] [more](Getting-Started#a) [[images/a.png|alt=Logo]]"
    run("import_markdown", folder({"Home.md": home, "Getting-Started.md": "Hi", "images/a.png": b"a"}, "tool.wiki"))

    shown = prose(as_(cast.admin), "Home")
    assert links_in(shown) == {"Read this": "getting-started", "getting started": "getting-started", "more": "#s-a"}
    assert shown.img["alt"] == "Logo"
    assert Page.objects.filter(group__name="tool", title="Getting Started").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_notes_saved_on_windows_read_the_same(run, folder, encoding):
    run("import_markdown", folder({"A.MD": "---\r\nTags: a, b\r\n---\r\nCrème\r\n".encode(encoding)}))
    assert list(Page.objects.values_list("text", "tags")) == [("Crème\n", ["a", "b"])]


def test_running_again_adds_what_is_new_and_keeps_edits(run, folder, cast):
    source, notified = folder({"A.md": "a", "B.md": "b", "C.md": "c"}), Notification.objects.count()
    run("import_markdown", source)
    assert "Added nothing" in run("import_markdown", source)
    actions.edit_page(cast.admin, Page.objects.get(title="A"), text="edited here", base=1)
    Page.objects.get(title="C").delete()

    output = run("import_markdown", folder({"A.md": "a2", "B.md": "b2", "D.md": "d"}))

    assert dict(Page.objects.values_list("title", "text")) == {"A": "edited here", "B": "b2", "D": "d"}
    assert "A: has been edited here" in output
    assert Notification.objects.count() == notified


def test_a_dry_run_changes_nothing(run, folder, settings):
    assert "Would add 1 group" in run("import_markdown", folder(VAULT), "--dry-run")
    assert not Group.objects.exists()
    assert not [path for path in settings.WAYPOST_DATA.rglob("*") if path.is_file()]


def test_on_a_site_with_no_users_the_first_admin_gets_the_group(run, folder, as_):
    run("import_markdown", folder({"A.md": "a"}))
    url = Page.objects.get().get_absolute_url()
    assert as_(User.objects.create_user("early")).get(url).status_code == 404
    assert as_(User.objects.create_superuser("first")).get(url).status_code == 200
    assert as_(User.objects.create_superuser("second")).get(url).status_code == 404


def test_links_out_of_the_folder_are_not_followed(run, folder, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    source = folder({"A.md": "![](../secret.txt) ![](link.txt)"})
    (source / "link.txt").symlink_to(tmp_path / "secret.txt")
    assert "link.txt: is a link" in run("import_markdown", source)
    assert not Resource.objects.exists()


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("../a.md", 1, "outside"),
        ("/a.md", 1, "outside"),
        ("..\\a.md", 1, "outside"),
        ("a.md", 101 * 1024**2, "expands"),
    ],
)
def test_archives_that_escape_or_expand_are_refused(run, tmp_path, name, size, message):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, bytes(size))
    with pytest.raises(CommandError, match=message):
        run("import_markdown", tmp_path / "bad.zip")
    assert not Group.objects.exists()


def test_a_namesake_that_comes_later_takes_no_links(run, folder, cast, as_):
    source = folder({"Winter/Soup.md": "Leek", "Index.md": "[[Winter/Soup|w]]"})
    run("import_markdown", source)
    run("import_markdown", folder({"Soup.md": "Plain", "Index.md": "[[Winter/Soup|w]] [[Soup|top]]"}))
    slugs = dict(Page.objects.values_list("text", "slug"))
    assert links_in(prose(as_(cast.admin), "Index")) == {"w": slugs["Leek"], "top": slugs["Plain"]}


def test_what_a_second_run_leaves_as_it_is_is_listed(run, folder, cast):
    run("import_markdown", folder({"A.md": "![[d.txt]] ![[e.txt]]", "d.txt": "one", "e.txt": "same"}))
    output = run("import_markdown", folder({"d.txt": "three", "e.txt": "same"}), "--public")
    assert "d.txt: differs" in output and "e.txt" not in output and "already here and private" in output


@pytest.mark.parametrize("name", ["Home", "Plain note"])
def test_obsidians_marks_are_text_elsewhere(run, folder, cast, as_, name):
    run("import_markdown", folder({f"{name}.md": (text := "if a ==b and c== d then 100%% or 50%% more")}))
    assert prose(as_(cast.admin), name).text.strip() == text


def test_a_github_wiki_links_in_many_ways(run, folder, cast, as_):
    home = '[![badge](a.png)](FAQ) [up](../wiki/FAQ) [root](/me/tool/wiki/FAQ) <a href="FAQ">tag</a> [two](FAQ#usage-1)'
    run("import_markdown", folder({"Home.md": home, "FAQ.md": "# Usage\n# Usage", "a.png": b"a"}))
    shown = prose(as_(cast.admin), "Home")
    assert links_in(shown) == dict.fromkeys(["FAQ", "up", "root", "tag"], "faq") | {"two": "#s-usage-1"}
    assert shown.img and not shown.select("a a") and prose(as_(cast.admin), "FAQ").select("#s-usage-1")


def test_obsidian_text_is_shown_as_obsidian_shows_it(run, folder, cast, as_):
    text = "[[C# notes]] ==see [[C# notes|this]]== #日本語 #über。 #2024/q1 #42 %%[[hidden]] #secret%%"
    run("import_markdown", folder({".obsidian/app.json": "{}", "A.md": text, "C# notes.md": ""}))
    shown = prose(as_(cast.admin), "A")
    assert list(links_in(shown)) == ["C# notes", "this"] and shown.mark.text == "see this"
    assert Page.objects.get(title="A").tags == ["2024/q1", "über", "日本語"]
