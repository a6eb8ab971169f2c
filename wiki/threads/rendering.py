"""A post's stored HTML, kept in step with the pages and files that it names."""

import re
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils.html import format_html

from wiki import markup, signals
from wiki.accounts.names import people_named
from wiki.core.addresses import address
from wiki.core.http import incidental_write
from wiki.pages import attached
from wiki.pages.links import GroupResolver, bind, naming
from wiki.pages.models import Page
from wiki.threads.mentions import MENTION, MOST_MENTIONS
from wiki.threads.models import Post, PostLink


def _mention_rule(text: str) -> markup.TextRule:
    """Mark each mention, and link those that name somebody."""
    unescaped = text.replace("\\@", " ")  # As a feed's entries have it, whose names are not this site's.
    names = [mention[1:] for mention in dict.fromkeys(MENTION.findall(unescaped))][:MOST_MENTIONS]
    known = {person.get_username().casefold(): person.get_username() for person in people_named(names)}

    def mark(mention: re.Match[str]) -> str:
        marked = format_html('<span class="mention">{}</span>', mention[0])
        username = known.get(mention[0][1:].casefold())
        return format_html('<a href="{}">{}</a>', address("wiki:profile", username), marked) if username else marked

    return markup.TextRule(MENTION, mark)


def render(post: Post, text: str) -> tuple[str, GroupResolver]:
    """Return `text` as it would look in the post, and the resolver that knows what it names."""
    own = {file.name: attached.keeper.loose_file(file.file, file.get_absolute_url()) for file in post.attachments.all()}
    resolver = GroupResolver(post.thread.group, earlier=post.links.all(), own_files=own)
    return markup.render(text, resolver, rules=[_mention_rule(text)]), resolver


def refresh(post: Post) -> None:
    """Make the post's HTML and links again. They are stored unless its text has changed meanwhile."""
    post.html, resolver = render(post, post.text)
    with transaction.atomic(savepoint=False):
        if Post.objects.filter(pk=post.pk, text=post.text).update(html=post.html):
            post.links.all().delete()
            named = (PostLink(source=post, **fields) for fields in resolver.links() if fields["key"])
            PostLink.objects.bulk_create(named)


def render_missing(posts: Iterable[Post]) -> None:
    for post in posts:
        if post.text and not post.html:
            with incidental_write():
                refresh(post)


@receiver([signals.page_came_or_went, signals.files_changed], dispatch_uid="wiki.outdate_posts")
def outdate_posts(signal: Any, page: Page, **kwargs: Any) -> None:
    links = PostLink.objects.filter(naming(page), source__thread__group=page.group_id)
    if signal is signals.files_changed:
        links = links.filter(embeds=True)
    else:
        bind(links, page)
    Post.objects.filter(pk__in=links.values("source")).update(html="")
