import zlib
from datetime import date, datetime
from functools import cache, lru_cache

from django import template
from django.contrib.auth.views import redirect_to_login
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from wiki import hooks
from wiki.accounts.access import is_admin
from wiki.accounts.models import SiteSettings
from wiki.addresses import address
from wiki.resources import descriptions
from wiki.resources.models import Resource
from wiki.types import User

register = template.Library()
register.filter("sections", descriptions.sections)
register.filter("summary", descriptions.summary)
register.filter("is_admin", is_admin)

TINTS = 8


@register.simple_tag
def site_settings() -> SiteSettings:
    return SiteSettings.load()


@register.simple_tag(takes_context=True)
def wiki_slot(context: template.Context, name: str) -> SafeString:
    """Whatever other apps have put in the slot; see `wiki.hooks.fill_slot`."""
    assert context.template
    parts = []
    for path in hooks.slots[name]:
        with context.push():  # What one sets with "as" must not reach the page.
            parts.append(context.template.engine.get_template(path).render(context))
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def wiki_menu(context: template.Context, name: str) -> SafeString:
    html, here = _menu(name, address("wiki:home"), get_language()), f'<a href="{escape(context["request"].path)}"'
    return mark_safe(html.replace(here, f'{here} aria-current="page"'))


@cache
def _menu(name: str, root: str, language: str) -> str:
    links = ((address(url_name), label) for url_name, label in hooks.links[name])
    return format_html_join("", '<a href="{}">{}</a>', links)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, url_name: str, *args: object) -> SafeString:
    url = address(url_name, *args)
    current = "page" if context["request"].resolver_match.view_name == url_name else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    return redirect_to_login(context["request"].GET.get("next") or context["request"].get_full_path()).url


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("wiki/icons.svg"), name)


@register.filter
def tint(name: object) -> str:
    """A class that gives a name the same colour everywhere."""
    return f"tint-{zlib.crc32(str(name).encode()) % TINTS}"


@register.filter
def display_name(user: User | None) -> str:
    return user.get_username() if user else _("Someone")


@register.filter
def avatar(name: object) -> SafeString:
    return _avatar(tint(name), str(name)[:1].upper())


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
        text = _day(timezone.localdate(moment), get_language())
    elif minutes >= 60:
        text = _("%(count)s h ago") % {"count": minutes // 60}
    else:
        text = _("%(count)s min ago") % {"count": minutes} if minutes else _("just now")
    return mark_safe(f'<time datetime="{moment.isoformat(timespec="seconds")}">{text}</time>')


@lru_cache(maxsize=1024)
def _day(day: date, language: str) -> str:
    return formats.date_format(day, "j M Y")


@register.filter
def poster(resource: Resource) -> SafeString:
    """Its picture, or else a tinted tile."""
    if url := resource.picture_url:
        return mark_safe(f'<img class="poster" src="{escape(url)}" alt="" loading="lazy">')
    return mark_safe(f'<div class="poster {tint(resource.name)}">{icon(resource.medium)}</div>')
