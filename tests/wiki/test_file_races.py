"""Members rearrange one page's files at the same moment, on both databases."""

import pytest

from tests.support.live import LiveSite

RACES = """
    import threading
    from concurrent.futures import ThreadPoolExecutor
    from django.core.exceptions import ValidationError
    from django.core.files.base import ContentFile
    from django.db import connection
    from django.http import Http404
    from wiki.home import purging
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page
    from wiki.resources import actions, organising, storage, trash

    ada = User.objects.create_user("ada")
    group = create_group(ada, name="Club")

    def at_once(*calls):
        start = threading.Barrier(len(calls))

        def succeeds(call):
            start.wait()
            try:
                return call() or True
            except (ValidationError, Http404):
                return False
            finally:
                connection.close()

        with ThreadPoolExecutor(len(calls)) as pool:
            return [bool(result) for result in pool.map(succeeds, calls)]

    def put(path):
        folder, _, name = path.rpartition("/")
        return actions.upload(ada, page, actions.ensure_folders(ada, page, folder), ContentFile(b"x", name))

    def folder(name):
        return put(f"{name}/inside") and page.resources.get(folder="", name=name)

    for round in range(4):
        page = create_page(ada, group, title=f"Round {round}")
        d, e, f, g, h = map(folder, "defgh")
        assert all(at_once(*(lambda n=n: put(f"new/deep/{n}") for n in range(4))))
        moves = at_once(lambda: organising.move(ada, [d], page, "e"), lambda: organising.move(ada, [e], page, "d"))
        assert sum(moves) == 1
        at_once(lambda: organising.move(ada, [f], page, "g"), lambda: trash.delete(ada, [g]))
        at_once(lambda: put("h/late"), lambda: organising.rename(ada, {h: "renamed"}))
        g = Resource.with_trash.get(pk=g.pk)
        at_once(lambda: trash.restore(ada, g), lambda: purging.empty_trash(ada, group))
        root = storage.root(page.pk)
        assert {row.path for row in page.resources.all()} == {str(file.relative_to(root)) for file in root.rglob("*")}
    print("Rows and disk agree.")
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_no_race_orphans_or_refuses_a_file(request, tmp_path, database):
    site = LiveSite(tmp_path, DATABASE_URL=request.getfixturevalue("postgres_url") if database == "postgresql" else "")
    site.manage("migrate")
    assert site.shell(RACES) == "Rows and disk agree."
