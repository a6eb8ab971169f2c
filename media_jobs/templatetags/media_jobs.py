from django import template
from django.utils.translation import gettext_lazy as _

from media_jobs.descriptions import backlog
from media_jobs.descriptions.models import LookupSwitch
from media_jobs.matching.scoring import Score
from media_jobs.models import Feed
from media_jobs.sources.models import Source
from precompiled import counted, precompiled
from wiki.core.types import User
from wiki.models import Group, Page, Resource
from wiki.resources.descriptions import summary

register = template.Library()
register.filter(summary)

_sources = precompiled(lambda: Source.objects.filter(enabled=True).only("name", "url"))
_switch = precompiled(lambda page: LookupSwitch.objects.filter(page=page).values_list("on"))
_untried = counted(lambda page: backlog.untried().filter(page=page))
_unsure = counted(backlog.unsure)
_feeds = counted(lambda group, failures: Feed.objects.filter(group=group, failures__gte=failures))

AGREEMENTS = {"id": _("same id"), "year": _("same year"), "creator": _("same creator")}
PENALTIES = {
    "title": _("different title"),
    "article": _("different article"),
    "subtitle": _("only part of the title"),
    "extra_words": _("more words than the title"),
    "sequel": _("different number"),
    "year": _("different year"),
    "year_near": _("a year apart"),
    "year_unknown": _("no year given"),
    "edition": _("another edition"),
    "creator": _("different creator"),
    "creator_unknown": _("no creator given"),
    "kind": _("another kind of work"),
    "id": _("different id"),
    "reading": _("ignores part of the name"),
    "unconfirmed": _("no year or creator confirms it"),
}


@register.simple_tag
def lookup_sites() -> str:
    return ", ".join(f"{source.name} ({source.host})" for source in _sources())


@register.filter
def lookups_on(page: Page) -> bool | None:
    """Whether look-ups are on for a page, or None if nobody has decided."""
    return next((on for (on,) in _switch(page)), None)


@register.simple_tag
def files_untried(page: Page) -> int:
    return _untried(page)


@register.filter
def is_untried(resource: Resource) -> bool:
    return not resource.description and backlog.untried().filter(pk=resource.pk).exists()


@register.simple_tag
def files_unsure(user: User, group: Group) -> int:
    return _unsure(user, group)


@register.simple_tag
def failing_feeds(group: Group) -> int:
    return _feeds(group, 1)


@register.filter
def has_feeds(group: Group) -> bool:
    return bool(_feeds(group, 0))


@register.filter
def reasons(score: Score) -> str:
    has_title = "id" not in score.agreements and not score.penalties.keys() & {
        "title",
        "article",
        "subtitle",
        "extra_words",
    }
    agreed = [*[_("same title")] * has_title, *(AGREEMENTS[name] for name in score.agreements)]
    return ", ".join([*map(str, agreed), *(f"{PENALTIES[name]} (−{n})" for name, n in score.penalties.items())])


@register.filter
def gist(score: Score) -> str:
    return summary("\n".join(line for lines in score.candidate.fields.values() for line in lines))
