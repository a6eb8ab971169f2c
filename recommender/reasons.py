"""Each `Reason` in words. No wording names a member."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from recommender.engine.records import Reason
from recommender.registry import Kind, kind_of

# Reasons that name a viewed item and are not listed here say what `Kind.because` does.
NAMING_AN_ITEM: dict[str, Any] = {
    Reason.VIEWED_NEXT: _("Others viewed it along with “%(item)s”"),
    Reason.VIEWED_TOGETHER: _("Chosen by people who viewed “%(item)s”"),
    Reason.TIED: _("Linked or filed with “%(item)s”"),
    Reason.NEXT_EPISODE: _("Next after “%(item)s”"),
}
BESIDE_AN_ITEM: dict[str, Any] = {
    Reason.SAME_SUBJECT: _("On a similar subject"),
    Reason.VIEWED_NEXT: _("Viewed by the same people"),
    Reason.VIEWED_TOGETHER: _("Viewed by the same people"),
    Reason.TIED: _("Linked or filed with this"),
    Reason.NEXT_EPISODE: _("Next in the series"),
}
# Without a place, and with one.
GENERAL: dict[str, Any] = {
    Reason.TRENDING: (_("Active now"), _("Active now in %(place)s")),
    Reason.WAS_TRENDING: (_("Among the last to be active"), _("Among the last to be active in %(place)s")),
    Reason.FRESH: (_("New this week"), _("New in %(place)s")),
    Reason.NEWEST: (_("Among the latest"), _("Among the latest in %(place)s")),
    Reason.POPULAR: (_("Popular"), _("Popular in %(place)s")),
    Reason.OWN_TASTE: (_("Close to what you have been reading"),) * 2,
    Reason.PEERS: (_("Viewed by people who share your interests"),) * 2,
    Reason.OWN_SCOPE: (_("Near things that you have viewed"), _("Because you spend time in %(place)s")),
    Reason.VISITED: (_("You have been reading here"),) * 2,
    Reason.NONE: (_("Something to try"), _("More from %(place)s")),
}


def reason_for(kind: Kind, item: Any, reason: str, viewed: Any | None) -> str:
    """Put a reason into words. `viewed` is the item that it names, if the reader may still see it."""
    if viewed is not None and reason == Reason.SAME_AUTHOR:
        return kind.by_same_author(viewed)
    if viewed is not None:
        return (
            NAMING_AN_ITEM[reason] % {"item": viewed} if reason in NAMING_AN_ITEM else kind_of(viewed).because(viewed)
        )
    plain, with_place = GENERAL.get(reason, GENERAL[Reason.NONE])
    place = kind.scope_name(item)
    return with_place % {"place": place} if place else str(plain)
