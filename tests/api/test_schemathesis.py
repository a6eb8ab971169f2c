import subprocess
import sys
from pathlib import Path

SET_UP = """
    from django.core.files.base import ContentFile
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page
    from wiki.resources.actions import upload
    from wiki.threads.actions import start_thread
    user = User.objects.create_user("tester")
    group = create_group(user, name="Club")
    start_thread(user, group, title="Hello", text="Hello")
    upload(user, create_page(user, group, title="Rules"), "", ContentFile(b"x", "a.txt"))
    print(Token.issue(user, "Test", "write"))
"""
# Once with any ids at all, and once with real ones, so that bodies reach the actions.
REAL_IDS = '[parameters]\n"path.slug" = "club"\n"path.pk" = 1\n"path.number" = 0\n"header.If-Match" = "*"\n'


def test_schemathesis_finds_no_server_error(live_site, tmp_path):
    token = live_site.shell(SET_UP)
    for config in (REAL_IDS, ""):
        (tmp_path / "schemathesis.toml").write_text(config)
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{live_site.url}/api/openapi.json"]
        command += ["--checks=not_a_server_error", "--phases=fuzzing", "--max-examples=10", "--seed=1"]
        command += ["--exclude-method=DELETE"] * bool(config)
        done = subprocess.run([*command, f"--header=Authorization: Bearer {token}"], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout.decode()[-3000:] + live_site.log[-3000:]
