"""The recommender's part of a member's digest and of their download."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from recommender.models import Impression
from recommender.picks import picks_for
from wiki.core.types import User
from wiki.hooks import DigestLine


def digest_sections(user: User) -> dict[str, list[DigestLine]]:
    headings = {"thread": _("Threads to read"), "resource": _("From the library"), "group": _("Groups to join")}
    return {
        heading: [DigestLine(str(pick.item), pick.url, pick.reason) for pick in picks_for(user, kind)]
        for kind, heading in headings.items()
    }


def personal_data(user: User) -> dict[str, Iterable[Any]]:
    return {"history": Impression.objects.filter(user=user).values("item_type", "item_id", "action", "date")}
