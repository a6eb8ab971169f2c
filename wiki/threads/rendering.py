from django.utils.html import format_html

from wiki import markup
from wiki.pages.links import resolver_for
from wiki.threads.mentions import MENTION
from wiki.threads.models import Post

_mark_mentions = markup.TextRule(MENTION, lambda name: format_html('<span class="mention">{}</span>', name[0]))


def render_post(post: Post) -> str:
    return markup.render(post.text, resolver_for(post.thread.group), rules=[_mark_mentions])
