"""What a large server folder costs while unchanged, and to detach: python -m benchmarks.server_folder [FILES]"""

import os
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import django

FILES_IN_A_FOLDER = 20
SCAN_SECONDS = 120
MOST_OF_A_CORE = 0.005
LONGEST_WRITE_SECONDS = 0.5


def drill(disk: Path, count: int) -> None:
    from django.contrib.auth.models import User
    from django.core.management import call_command

    from jobrunner.runs import Progress
    from wiki.groups.actions import create_group
    from wiki.models import Resource
    from wiki.pages.actions import create_page
    from wiki.resources import mounts

    call_command("migrate", verbosity=0)
    admin = User.objects.create_superuser("admin")
    page = create_page(admin, create_group(admin, name="Library"), title="Films", kind="media_list")
    rows = []
    for number in range(count):
        file = disk / str(number // FILES_IN_A_FOLDER) / f"Film {number}.mkv"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        modified = datetime.fromtimestamp(file.stat().st_mtime, UTC)
        rows.append(Resource(page=page, folder=file.parent.name, name=file.name, modified=modified))
    mounts.attach(admin, page, str(disk))
    Resource.objects.bulk_create(rows)
    del rows
    mounts.run(Progress())

    started = time.process_time()
    mounts.run(Progress())
    spent = time.process_time() - started
    print(f"{count} unchanged files: {spent:.2f} s a scan, {spent / SCAN_SECONDS:.2%} of a core")

    mounts.attach(admin, page, "")
    writes = []
    while page.mount:
        started = time.monotonic()
        mounts.forget_some(page)
        writes.append(time.monotonic() - started)
    print(f"detached in {sum(writes):.0f} s; the longest write took {max(writes):.2f} s")
    assert spent / SCAN_SECONDS < MOST_OF_A_CORE and max(writes) < LONGEST_WRITE_SECONDS
    assert not Resource.with_trash.exists()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(WAYPOST_DATA=f"{folder}/data", WAYPOST_MOUNT_ROOTS=f"{folder}/disk", WAYPOST_OFFLINE="1")
        os.environ["DJANGO_SETTINGS_MODULE"] = "wiki.site.settings"
        django.setup()
        drill(Path(folder, "disk"), int(sys.argv[1]) if sys.argv[1:] else 100_000)


if __name__ == "__main__":
    main()
