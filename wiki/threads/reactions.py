from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.models import Level
from wiki.threads.locks import lock_post
from wiki.threads.models import Post

EMOJI = ("👍", "❤️", "😄", "🎉", "🙏", "🤔", "😮", "😢")


class Tally(NamedTuple):
    emoji: str
    people: int
    own: bool


@transaction.atomic
def react(user: User, post: Post, emoji: str, *, on: bool) -> None:
    """Whoever may vote may react, even where voting is off."""
    post = lock_post(post)
    require(user, post.thread.group, Level.READ)
    if post.is_gone:
        raise Http404
    if not on:
        post.reactions.filter(user=user, emoji=emoji).delete()
    elif emoji in EMOJI:
        post.reactions.get_or_create(user=user, emoji=emoji)
    else:
        raise ValidationError(_("Choose one of these: %(emoji)s") % {"emoji": " ".join(EMOJI)})
