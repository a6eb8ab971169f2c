"""A signal's reason in words. None names a member."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from recommender.registry import Kind

# Signals that name a viewed item and are not listed here say what `Kind.because` does.
NAMING_AN_ITEM = {
    "next": _("Others viewed it along with “%(item)s”"),
    "together": _("Chosen by people who viewed “%(item)s”"),
    "minhash": _("Chosen by people who viewed “%(item)s”"),
    "author": _("By the author of “%(item)s”"),
    "episode": _("Next after “%(item)s”"),
}
BESIDE_AN_ITEM = {
    "similar": _("On a similar subject"),
    "topic": _("On a similar subject"),
    "terms": _("On a similar subject"),
    "next": _("Viewed by the same people"),
    "together": _("Viewed by the same people"),
    "episode": _("Next in the series"),
}
# Without a place, and with one.
GENERAL = {
    "trending": (_("Active now"), _("Active now in %(place)s")),
    "was_trending": (_("Among the last to be active"), _("Among the last to be active in %(place)s")),
    "fresh": (_("New this week"), _("New in %(place)s")),
    "newest": (_("Among the latest"), _("Among the latest in %(place)s")),
    "popular": (_("Popular"), _("Popular in %(place)s")),
    "peers": (_("Viewed by people who share your interests"),) * 2,
    "group": (_("Near things that you have viewed"), _("Because you spend time in %(place)s")),
    "visited": (_("You have been reading here"),) * 2,
    "": (_("Something to try"), _("More from %(place)s")),
}


def reason_for(kind: Kind, item: Any, signal: str, viewed: Any | None) -> str:
    """`viewed` is the item that the signal names, if the reader may still see it."""
    if viewed is not None:
        return NAMING_AN_ITEM[signal] % {"item": viewed} if signal in NAMING_AN_ITEM else kind.because(viewed)
    place = kind.scope_name(item)
    return GENERAL.get(signal, GENERAL[""])[bool(place)] % {"place": place}
