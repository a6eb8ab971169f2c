"""The example projects, each run as a project of its own."""

import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest

from tests.support import ROOT


@pytest.fixture
def host(tmp_path):
    def manage(project, *arguments, more_settings=""):
        if not (tmp_path / project).exists():
            shutil.copytree(ROOT / "examples" / project, tmp_path / project)
        with (tmp_path / project / "settings.py").open("a") as settings:
            settings.write(more_settings)
        command = [sys.executable, "-m", "django", *map(textwrap.dedent, arguments)]
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": f"{project}.settings"}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return done.stdout + done.stderr

    return manage


INTRANET = """
    from django.core.files.base import ContentFile
    from django.core.management import call_command
    from django.test import Client
    from intranet import celery
    from jobrunner.registry import jobs
    from jobrunner.runs import enqueue, perform
    from lxml import html
    writer, reader = Client(), Client()
    for handle, client in (("writer", writer), ("reader", reader)):
        client.force_login(Person.objects.create(handle=handle))
    writer.post("/knowledge/groups/new/", {"name": "Help", "join_rule": "open", "member_level": 4})
    reader.post("/knowledge/g/help/join/")
    for title in ("Printer jams", "Printer toner", *"ABCDEFGH"):  # What home lists as latest is not also a pick.
        writer.post("/knowledge/g/help/threads/new/", {"title": title, "text": "Ask @reader"})
    writer.post("/knowledge/g/help/pages/new/", {"title": "Manuals", "kind": "media_list", "format": "markdown"})
    writer.post("/knowledge/g/help/p/manuals/files/upload/", {"files": ContentFile(b"Open the tray", "Printer.txt")})
    writer.post("/knowledge/messages/with/reader/", {"text": "Hello"})
    reader.get("/knowledge/t/1/")
    for name in jobs:
        perform(run := enqueue(name))
        assert run.state == "done", run.errors
    paths = "t/1/ r/1/ g/help/ g/help/p/manuals/ search/?q=tray notifications/ messages/ tokens/ api/groups discover/"
    assert {reader.get(f"/knowledge/{path}").status_code for path in paths.split()} == {200}
    for person in Person.objects.all():  # The second is served what was kept for the first.
        (strict := Client(enforce_csrf_checks=True)).force_login(person)
        for path in ("t/1/", "g/help/", "g/help/p/manuals/", "reading/"):
            for form in html.fromstring(strict.get(f"/knowledge/{path}").text).xpath("//form[@method='post']"):
                assert (form.action or "/knowledge/").startswith("/knowledge/"), form.action
                token = {"csrfmiddlewaretoken": form.fields["csrfmiddlewaretoken"]}
                assert strict.post("/knowledge/groups/new/", token).status_code == 200
    assert reader.post("/knowledge/your-data/").status_code == 200
    celery.loader.import_default_modules()
    print("jobrunner.tick" in celery.tasks, Client().get("/knowledge/tokens/").url, reader.get("/knowledge/").text)
"""


def test_the_wiki_takes_a_hosts_users_sign_in_layout_prefix_and_celery(host):
    assert "intranet" in host("intranet", "makemigrations", "intranet")
    host("intranet", "migrate")
    home = host("intranet", "shell", "--verbosity=0", "-c", INTRANET)
    assert home.startswith("True /enter/?next=/knowledge/tokens/"), home
    assert "<header>Our intranet</header>" in home and "Home | Intranet" in home
    assert re.search(r'data-recommendation="thread".*?href="/knowledge/[^"]+"[^>]*>Printer toner', home, re.DOTALL)


def test_system_checks_name_what_a_host_left_out(host):
    report = host("intranet", "check", more_settings="del WAYPOST_DATA; MIDDLEWARE.pop(); PROCESSORS.pop(0)")
    assert all(words in report for words in ("Set WAYPOST_DATA", "MessageMiddleware", "context_processors.request"))


def test_all_css_is_kept_inside_waypost():
    for sheet in (path for app in ("wiki", "recommender", "media_jobs") for path in (ROOT / app).rglob("*.css")):
        rules = re.sub(r"/\*.*?\*/", "", sheet.read_text(), flags=re.DOTALL)
        while (flatter := re.sub(r"{[^{}]*}", ";", rules)) != rules:
            rules = flatter
        selectors = [part.strip() for part in re.split("[;,]", rules) if part.strip()]
        assert all(selector.startswith(".waypost") for selector in selectors), sheet


COOKBOOK = """
    import sys
    from django.core.management import call_command
    from django.test import Client
    cook, shelf, diary = User.objects.create_user("cook"), Book.objects.create(public=True), Book.objects.create()
    recipes = {
        title: Recipe.objects.create(book=book, title=title, method=method)
        for book, title, method in [
            (shelf, "Tomato soup", "Simmer tomato, onion and basil in stock"),
            (shelf, "Onion soup", "Simmer onion in stock with thyme"),
            (diary, "Secret soup", "Simmer tomato, onion and basil in stock"),
            *((shelf, f"{fruit} cake", f"Bake flour, sugar and {fruit}") for fruit in ("Plum", "Fig", "Pear", "Lime")),
        ]
    }
    client = Client()
    client.force_login(cook)
    client.get(recipes["Tomato soup"].get_absolute_url())
    call_command("recommend")
    print(client.get(recipes["Tomato soup"].get_absolute_url()).text, "wiki" in sys.modules)
"""


def test_the_recommender_works_without_the_wiki(host):
    host("cookbook", "makemigrations", "cookbook")
    host("cookbook", "migrate")
    page = host("cookbook", "shell", "--verbosity=0", "-c", COOKBOOK)
    assert page.count('data-recommendation="recipe"') == 3, page
    assert "Onion soup" in page.split("data-recommendation")[1] and "Secret" not in page and page.endswith("False\n")
