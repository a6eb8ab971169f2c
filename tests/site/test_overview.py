import os
import socket
import time
import zipfile

import pytest

from tests.support.live import LiveSite
from wiki.groups import actions as groups
from wiki.site.mail import mail_settings
from wiki.threads.actions import start_thread
from wiki.threads.moderation import report


@pytest.fixture(autouse=True)
def _data_folder(settings, _own_data_folder):
    settings.WAYPOST_DATA.mkdir()


def test_the_overview_lists_what_waits_in_the_groups_that_the_admin_may_read(cast, as_):
    public = groups.create_group(cast.owner, name="Open", join_rule="request")
    groups.join(cast.outsider, public)
    for group in (public, cast.group):
        report(cast.member, start_thread(cast.owner, group, title="Hm", text="Hm").posts.get(), reason="Rude")
    page = as_(cast.admin).get("/admin/")
    assert [str(task.label) for task in page.context["tasks"]] == ["Reported posts in Open", "Requests to join Open"]
    tabs = page.text.partition('class="tabs"')[2].partition("</nav>")[0]
    assert "Experiments" not in tabs and "Experiments" in page.text


def test_checking_mail_says_why_it_fails(cast, as_, settings):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        url = f"smtp://127.0.0.1:{closed.getsockname()[1]}"
    settings.WAYPOST_SENDS_MAIL, admin = True, as_(cast.admin)
    assert "Works" in admin.post("/admin/check-mail/", follow=True).text
    for name, value in mail_settings(url).items():
        setattr(settings, name, value)
    assert "Connection refused" in admin.post("/admin/check-mail/", follow=True).text


def test_scheduled_backups_keep_the_newest_and_touch_no_other_file(tmp_path):
    site = LiveSite(tmp_path)
    site.manage("migrate")
    (folder := site.data / "backups").mkdir()
    for name in ("scheduled-2020-01-01.zip", "scheduled-2020-01-02.zip", "mine.zip"):
        (folder / name).touch()
        os.utime(folder / name, (0, time.time() - 2 * 86400))
    was_noted = site.shell("""
        from jobrunner.runs import Progress
        from wiki.site import backups
        SiteSettings(pk=1, backup_days=1, backups_kept=2).save()
        for _twice in range(2):
            backups.run(Progress())
        print(bool(backups.last_backup()))
    """)
    mine, kept, new = sorted(folder.iterdir())
    assert (mine.name, kept.name, was_noted) == ("mine.zip", "scheduled-2020-01-02.zip", "True")
    assert "tables/wiki.profile.jsonl" in zipfile.ZipFile(new).namelist()
