"""Open Graph tags, by which a chat or a social site previews a link."""

from django.template import Context
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from wiki.core.addresses import address
from wiki.core.excerpts import excerpt
from wiki.core.http import absolute_url
from wiki.groups.models import Group
from wiki.pages.models import Page
from wiki.resources import descriptions
from wiki.resources.models import Resource
from wiki.threads.models import Thread


def link_preview(context: Context) -> SafeString:
    """Describe what the page is about. Use it only for a visitor, whose page holds nothing private."""
    request, site = context["request"], context["site"]
    title, description, picture = _subject(context) or (site.name, "", "")
    tags = {
        "type": "website",
        "site_name": site.name,
        "title": title,
        "description": description,
        "url": absolute_url(request.path, request),
        "image": absolute_url(picture or address("wiki:icon"), request),
    }
    return format_html_join("\n", '<meta property="og:{}" content="{}">', (tag for tag in tags.items() if tag[1]))


def _subject(context: Context) -> tuple[str, str, str] | None:
    """Return the title, the description and the picture's address."""
    group = context.get("group")
    if not (isinstance(group, Group) and group.is_public):
        return None
    if isinstance(resource := context.get("resource"), Resource):
        return str(resource), excerpt(descriptions.summary(resource.description)), resource.picture_url
    if isinstance(thread := context.get("thread"), Thread):
        first = next((shown.post.text for shown in context.get("posts") or () if not shown.gone), "")
        return thread.title, excerpt(first), group.picture_url
    if isinstance(page := context.get("page"), Page):
        return page.title, excerpt(page.text), group.picture_url
    return group.name, group.description, group.picture_url
