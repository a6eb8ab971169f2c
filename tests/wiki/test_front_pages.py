import gzip
import io
import re
from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from wiki.core.excerpts import LENGTH, excerpt
from wiki.groups import actions as groups
from wiki.models import SiteSettings, Thread
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.threads.actions import comment, start_thread


def png(width, height):
    Image.new("RGB", (width, height), "navy").save(file := io.BytesIO(), "PNG")
    return ContentFile(file.getvalue(), "picture.png")


def test_home_offers_a_thread_that_has_gone_on_until_it_is_read(cast, as_):
    member, thread = as_(cast.member), start_thread(cast.owner, cast.group, title="Noir", text="Which?")
    member.get(thread.get_absolute_url())
    comment(cast.owner, thread, text="Laura")
    home = member.get("/").context
    assert (home["begun"], home["latest"]) == ([thread], [])
    member.get(thread.get_absolute_url())
    assert member.get("/").context["begun"] == []


def test_the_directory_leads_with_the_active(cast, client):
    for name, ages in {"Aardvarks": [], "Bees": [400], "Cats": [0], "Dogs": [1, 2]}.items():
        group = groups.create_group(cast.owner, name=name, join_rule="open")
        for age in ages:
            thread = start_thread(cast.owner, group, title=name, text=name)
            Thread.objects.filter(pk=thread.pk).update(last_activity=timezone.now() - timedelta(days=age))
    assert [group.name for group in client.get("/groups/").context["groups"]] == ["Dogs", "Cats", "Bees", "Aardvarks"]


def test_public_pages_have_previews_and_only_they_are_in_the_sitemap(cast, client):
    def mapped():
        parts = re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml").text)
        return {path for part in parts for path in re.findall("<loc>http://testserver(.*?)<", client.get(part).text)}

    for group in (cast.group, groups.create_group(cast.owner, name="Open", join_rule="open")):
        thread = start_thread(cast.owner, group, title='Say "hi"', text="See [the **rules**](/rules)")
        page = create_page(cast.owner, group, title="Rules", text="Be kind")
        items = (group, thread, page, upload(cast.owner, page, "", ContentFile(b"x", "map.txt")))
    assert mapped() == {item.get_absolute_url() for item in items}
    tags = dict(re.findall(r'"og:(\w+)" content="(.*?)"', client.get(thread.get_absolute_url()).text))
    assert (tags["title"], tags["description"]) == ("Say &quot;hi&quot;", "See the rules")
    SiteSettings(pk=1, visitors_may_read=False).save()
    assert mapped() == set()


def test_a_site_has_its_colour_a_wide_logo_and_an_icon_to_install(cast, as_, client):
    as_(cast.admin).post("/admin/site/", {"name": "Club", "accent": "#aa3300", "logo": png(2000, 200)})
    assert "#aa3300" in client.get(re.search(r"/theme-\w+\.css", client.get("/").text)[0]).text
    icon = client.get("/app.webmanifest").json()["icons"][0]["src"]
    assert Image.open(io.BytesIO(b"".join(client.get(icon)))).size == (512, 512)


def test_a_group_has_a_picture(cast, as_):
    as_(cast.owner).post("/g/film-club/picture/", {"picture": png(300, 200)})
    member = as_(cast.member)
    source = re.search(r'<img class="avatar" src="(.*?)"', member.get("/g/film-club/").text)[1]
    assert member.get(source)["Content-Type"] == "image/webp"


@given(st.text("ab []()!|*`<>#\n"))
def test_an_excerpt_is_one_short_line(text):
    assert len(excerpt(text * 20)) <= LENGTH and "\n" not in excerpt(text)


def test_styles_are_sent_compressed_and_only_once(client, db):
    path, accepts = "/static/wiki/css/layout.css", {"Accept-Encoding": "gzip"}
    sent = client.get(path, headers=accepts)
    assert gzip.decompress(b"".join(sent)) == b"".join(client.get(path))
    assert client.get(path, headers=accepts | {"If-None-Match": sent["ETag"]}).status_code == 304
