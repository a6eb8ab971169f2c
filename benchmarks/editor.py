"""Proves that the visual editor leaves Markdown alone: python -m benchmarks.editor FOLDER_OR_ZIP [--browser firefox]

Each Markdown file goes through a real site's editor, in a real browser. The run fails unless, for every file:

- opening it changes no byte;
- typing a word into any one paragraph, heading or cell changes only the lines of that block;
- when every block is written afresh, as if all had been edited, the page reads the same.
"""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from django.conf import settings

from tests.support.browser import Browser
from tests.support.live import LiveSite
from tests.support.round_trip import faults_of

NEW_GROUP = """
from wiki.groups.actions import create_group
create_group(User.objects.get(), name="Club", slug="club")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--browser", choices=["chromium", "firefox"], default="chromium")
    options = parser.parse_args()
    settings.configure(USE_I18N=False)
    Browser.way = (options.browser, "desktop")
    totals = Counter[str]()
    with tempfile.TemporaryDirectory() as folder, LiveSite(Path(folder)) as site, Browser() as browser:
        top = options.source
        if top.is_file():
            shutil.unpack_archive(options.source, top := Path(folder) / "pages")
        site.add_user("ada")
        site.shell(NEW_GROUP)
        browser.sign_in(site, "ada")
        browser.open(f"{site.url}/g/club/pages/new/")
        for file in sorted(top.rglob("*.md")):
            faults, counts = faults_of(browser, file.read_text())
            totals.update(counts, pages=1, faults=len(faults))
            for fault in faults:
                print(f"{file.relative_to(top)}: {fault}")
    print(", ".join(f"{count:,} {name}" for name, count in totals.items()))
    sys.exit(totals["faults"] > 0)


if __name__ == "__main__":
    main()
