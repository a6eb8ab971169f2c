import re
import subprocess
import sys
from pathlib import Path

import requests

from tests.support import ROOT, eventually, live
from tests.support.live import LiveSite

UV = Path(sys.executable).with_name("uv")


def test_the_built_wheel_runs_the_demo_away_from_the_checkout(tmp_path, monkeypatch):
    subprocess.run([UV, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    target = tmp_path / "installed"
    install = [UV, "pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", target]
    subprocess.run([*install, next(tmp_path.glob("*.whl"))], check=True)
    for folder in ("templates", "static"):
        packed = {path.read_bytes() for path in target.glob(f"**/{folder}/**/*.*")}
        assert packed == {path.read_bytes() for path in (ROOT / folder).rglob("*.*")}
    assert subprocess.check_output([target / "bin/waypost", "--version"], text=True).startswith("Waypost 0.")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(live, "WAYPOST", [target / "bin/waypost"])
    with LiveSite(tmp_path, "demo", PYTHONPATH=str(target)) as site:
        assert site.shell("import wiki; print(wiki.__file__)").startswith(str(target))
        home = eventually(lambda: requests.get(site.url).text)
        assert "data-recommendation" in home
        assert all(requests.get(site.url + path).ok for path in re.findall(r'"(/static/[^"#]+)', home))


def test_the_wiki_runs_with_every_optional_app_removed(tmp_path):
    without = "recommender,media_jobs,wiki.messaging,wiki.credits"
    with LiveSite(tmp_path, WAYPOST_WITHOUT=without) as site:
        assert "Latest threads" in requests.get(site.url).text
