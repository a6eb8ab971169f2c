import math
import zlib
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Any, cast
from urllib.parse import urlencode

from django import template
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.views import redirect_to_login
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.functional import Promise
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timeuntil
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from wiki import hooks
from wiki.accounts.access import is_admin
from wiki.accounts.models import SiteSettings
from wiki.accounts.profiles import Profile, profile_of
from wiki.core import fragments
from wiki.core.addresses import address
from wiki.core.excerpts import excerpt
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.home.bookmarks import has_bookmarked
from wiki.home.previews import link_preview
from wiki.resources import descriptions
from wiki.resources.models import Resource

register = template.Library()
register.filter("sections", descriptions.sections)
register.filter("summary", descriptions.summary)
register.filter("excerpt", excerpt)
register.filter("has_bookmarked", has_bookmarked)
register.simple_tag(address)
register.simple_tag(link_preview, takes_context=True)
register.filter("is_admin", is_admin)
register.tag("fragment", fragments.parse)

TINTS = 8


@register.simple_tag
def site_settings() -> SiteSettings:
    return SiteSettings.load()


@register.simple_tag(takes_context=True)
def wiki_slot(context: template.Context, name: str, item: str = "") -> str:
    """Whatever other apps have put in the slot; see `wiki.hooks.fill_slot`. `item` names what they are about."""
    assert context.template
    parts = []
    for path in hooks.slots[name]:
        with context.push({"item": context[item]} if item else {}):  # What one sets with "as" must not reach the page.
            parts.append(context.template.engine.get_template(path).render(context))
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def wiki_menu(context: template.Context, name: str) -> SafeString:
    unused = {url_name for url_name, _label in hooks.unused_links(name) if not _is_here(context, url_name)}
    return mark_safe("".join(tab(context, label, url) for url, label in hooks.links[name] if url not in unused))


@register.simple_tag
def admin_url() -> str:
    first_tab, _label = hooks.links["admin"][0]
    return address(first_tab)


def _is_here(context: template.Context, url_name: str) -> bool:
    match = context["request"].resolver_match  # None on the page for an address that no view has.
    here = match.view_name if match else ""
    return here == url_name or here in hooks.views_under.get(url_name, ())


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str | Promise, url_name: str, *args: object) -> SafeString:
    """A link that is marked in its view and those under it."""
    current = "page" if _is_here(context, url_name) else "false"
    return mark_safe(f'<a href="{escape(address(url_name, *args))}" aria-current="{current}">{escape(label)}</a>')


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    request = context["request"]
    return redirect_to_login(request.GET.get("next") or request.get_full_path()).url


@register.simple_tag
def with_query(url: str, **parameters: object) -> str:
    """Add query parameters to a URL that has none. Those that are None are left out."""
    given = {name: value for name, value in parameters.items() if value is not None}
    return f"{url}?{urlencode(given)}" if given else url


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("wiki/icons.svg"), name)


@register.filter
def at(lists: dict[Any, list], key: Any) -> list:
    return lists.get(key, [])


@register.filter
def tint(name: object) -> str:
    """A class that gives a name the same colour everywhere."""
    return f"tint-{zlib.crc32(str(name).encode()) % TINTS}"


@register.filter
def display_name(user: User | None) -> str:
    return str(profile_of(user)) if user else _("Someone")


@register.filter
def person(user: User | None) -> str:
    """Show someone's name as a link to their profile."""
    if not user:
        return _("Someone")
    profile = profile_of(user)
    return mark_safe(f'<a class="person" href="{escape(profile.get_absolute_url())}">{escape(profile)}</a>')


@register.filter
def avatar(subject: object) -> SafeString:
    """Show the picture of a person or a group, or else the first letter of any name."""
    if subject is None:
        subject = _("Someone")
    if isinstance(subject, AbstractBaseUser):
        subject = profile_of(cast(User, subject))
    if isinstance(subject, Profile | Group) and subject.picture:
        return mark_safe(f'<img class="avatar" src="{escape(subject.picture_url)}" alt="" loading="lazy">')
    return _avatar(tint(subject), str(subject)[:1].upper())


@lru_cache(maxsize=1024)
def _avatar(tint: str, initial: str) -> SafeString:
    return format_html('<span class="avatar {}" aria-hidden="true">{}</span>', tint, initial)


@register.filter
def when(moment: datetime | None) -> str:
    """A short time: relative within a day, then a date."""
    if moment is None:
        return ""
    minutes = int((timezone.now() - moment).total_seconds() // 60)
    if not 0 <= minutes < 24 * 60:
        text, changes_at = _day(timezone.localdate(moment), get_language()), 0 if minutes < 0 else math.inf
    elif hours := minutes // 60:
        text, changes_at = _("%(count)s h ago") % {"count": hours}, 60 * (hours + 1)
    else:
        text, changes_at = _("%(count)s min ago") % {"count": minutes} if minutes else _("just now"), minutes + 1
    fragments.expires(moment.timestamp() + 60 * changes_at)
    return mark_safe(f'<time datetime="{moment.isoformat(timespec="seconds")}">{text}</time>')


@register.filter
def time_left(moment: datetime) -> str:
    fragments.expires(timezone.now().timestamp() + 60)
    return timeuntil(moment, depth=1)


@lru_cache(maxsize=1024)
def _day(day: date, language: str) -> str:
    # Translators: a short date, in the letters of Django's `date` filter.
    return formats.date_format(day, _("j M Y"))


@register.filter
def poster(resource: Resource) -> SafeString:
    """Show a file's picture, or else a tinted tile."""
    if url := resource.picture_url:
        return mark_safe(f'<img class="poster" src="{escape(url)}" alt="" loading="lazy">')
    return mark_safe(f'<div class="poster {tint(resource.name)}">{icon(resource.medium)}</div>')
