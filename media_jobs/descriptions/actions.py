from django.db import transaction

from jobrunner.tasks import run_soon
from media_jobs.descriptions.models import Lookup, LookupSwitch
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.models import Page
from wiki.types import User


@transaction.atomic
def switch_lookups(user: User, page: Page, *, on: bool) -> None:
    require(user, page.group, Level.EDIT)
    LookupSwitch.objects.update_or_create(page=page, defaults={"on": on})
    if on:
        Lookup.objects.filter(resource__page=page, state=Lookup.State.OFF).delete()
        run_soon("descriptions")


def retry_not_found() -> None:
    Lookup.objects.filter(state=Lookup.State.NOT_FOUND).delete()
