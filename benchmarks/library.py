"""What a large library costs to shelve, browse and filter, beside its folders: python -m benchmarks.library [FILES]"""

import os
import random
import statistics
import sys
import tempfile
import time

import django

GENRES = ["Drama", "Comedy", "Crime", "Horror", "Romance", "Western", "Animation", "Documentary"]
WORDS = "night river glass winter house iron last silent red garden storm city long shadow".split()  # noqa: SIM905
REQUESTS = 15


def spelt(number: int) -> str:
    return "A" + str(number).translate(str.maketrans("0123456789", "abcdefghij"))


def fill(page: object, count: int) -> None:
    """One folder of described films, each its own work, which is the most that so many files can make."""
    from wiki.models import Resource

    choose = random.Random(1)
    Resource.objects.bulk_create(
        Resource(
            page=page,
            name=f"{' '.join(choose.sample(WORDS, 3)).title()} {spelt(number)} ({choose.randrange(1920, 2026)}).mkv",
            description=f"= Plot =\nA story.\n= Genres =\n{choose.choice(GENRES)}\n= By =\nAnn {spelt(number % 5000)}",
            described_by_person=True,
            thumbnail=1,
        )
        for number in range(count)
    )


def measure(count: int) -> None:
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client

    from jobrunner.runs import Progress
    from media_jobs.library import job
    from media_jobs.models import LibraryChange
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page

    call_command("migrate", verbosity=0)
    admin = User.objects.create_superuser("admin")
    page = create_page(admin, create_group(admin, name="Library"), title="Films", kind="media_list")
    fill(page, count)
    for label in ("first shelving", "after a change"):
        LibraryChange.objects.create(page_pk=page.pk)
        started = time.process_time()
        while LibraryChange.objects.exists():
            job.run(Progress())
        print(f"{label}: {time.process_time() - started:.1f} s", flush=True)

    client = Client(headers={"Host": "localhost"})
    client.force_login(admin)
    queries = ["files/", "files/?q=winter", "", "?page=last", "?sort=added", "?genre=Crime", "?year=1995"]
    for query in [*queries, "?creator=Ann+Ah", "?kind=film", "?unfinished=on", "?q=winter", "?q=ann+ahh"]:
        times = []
        for _request in range(REQUESTS):
            started = time.process_time()
            assert client.get(page.get_absolute_url() + query).status_code == 200
            times.append(time.process_time() - started)
        print(f"{query or 'front':24} {statistics.median(times) * 1000:6.1f} ms", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(WAYPOST_DATA=folder, WAYPOST_OFFLINE="1", DJANGO_SETTINGS_MODULE="wiki.site.settings")
        django.setup()
        measure(int(sys.argv[1]) if sys.argv[1:] else 100_000)


if __name__ == "__main__":
    main()
