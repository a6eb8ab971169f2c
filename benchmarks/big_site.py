"""A large site to time pages on. It is kept in build/, as it takes minutes to make."""

import subprocess
import sys

from benchmarks.synthetic import Size
from tests.support import ROOT
from tests.support.live import PASSWORD, LiveSite

SECTION = "## Part {number}\n\n" + "Some **ordinary** prose with a [link](/about) and `code` in it, as wikis have. " * 6
PAGE = "\n\n".join(SECTION.format(number=number) for number in range(21))  # 10 KB.

FURNISH = f"""
    import json
    from django.core.files.base import ContentFile
    from django.db.models import Count
    from wiki.accounts import rates
    from wiki.pages.actions import create_page
    from wiki.resources.actions import upload
    from wiki.search.index import add_missing
    from wiki.threads.actions import comment, start_thread
    user = User.objects.get(pk=Impression.objects.order_by("-date")[0].user_id)
    user.username = "reader"
    user.set_password({PASSWORD!r})
    user.save()
    group = Group.objects.joined_by(user).annotate(size=Count("threads")).order_by("-size")[0]
    group.slug, group.name = "busy", "Busy"
    group.save()
    with rates.unlimited():
        for title in ("Guide", "Rules", "Questions", "Glossary"):
            create_page(user, group, title=title, text={PAGE!r})
        thread = start_thread(user, group, title="Twenty posts", text={SECTION!r})
        for other in Membership.objects.filter(group=group)[:19]:
            comment(other.user, thread, text={SECTION!r})
        library = create_page(user, group, title="Library", kind="media_list")
        files = [Resource(page=library, name=f"Film {{n}}.bin", description="A film.") for n in range(5000)]
        for resource in Resource.objects.bulk_create(files):
            resource.file.parent.mkdir(parents=True, exist_ok=True)
            resource.file.write_bytes(b"")
    add_missing()
    print(json.dumps({{"thread": thread.pk, "resource": resource.pk, "library": library.pk}}))
"""


def big_site(scale: float, **environment: str) -> LiveSite:
    """Not yet started. The member `reader` belongs to the group `busy`; `ids.json` names a thread and a resource."""
    folder = ROOT / "build" / f"site-{scale}"
    site = LiveSite(folder, **environment)
    if not (folder / "ids.json").exists():
        size = [f"--{name}={value}" for name, value in vars(Size().times(scale)).items()]
        subprocess.run([sys.executable, ROOT / "benchmarks/synthetic.py", folder / "csv", *size], check=True)
        site.manage("migrate")
        site.manage("import_csv", folder / "csv", "--as", "threads")
        ids = site.shell(FURNISH)
        site.manage("recommend")
        (folder / "ids.json").write_text(ids)
    return site
