import re

import regex
from django.contrib.auth import get_user_model
from django.db.models import Case, Exists, OuterRef, Q, When

from wiki.accounts.names import LETTER
from wiki.core.http import containing
from wiki.core.types import User
from wiki.groups.models import Group

MENTION = regex.compile(rf"@(?<!(?:{LETTER}|[@/.])@){LETTER}(?:(?:{LETTER}|[.+-]){{0,148}}{LETTER})?")
MARKED = re.compile(r'<span class="mention">@([^<]+)</span>')
MOST_MENTIONS = 30
MOST_SUGGESTIONS = 8
FEWEST_LETTERS = 2


def names_in(post_html: str) -> list[str]:
    """The usernames that a rendered post mentions, which leaves out those in code and links."""
    return list(dict.fromkeys(MARKED.findall(post_html)))[:MOST_MENTIONS]


def suggestions(user: User, group: Group, typed: str) -> list[User]:
    """List people who may read the group, and whose names hold what was typed. Members come first.

    In a public group the others follow, once enough is typed that the list cannot be used to page through them.
    """
    model = get_user_model()
    people = model._default_manager.filter(is_active=True).exclude(pk=user.pk).select_related("wiki_profile")
    people = people.annotate(is_member=Exists(group.memberships.active().filter(user=OuterRef("pk"))))
    if group.is_public and len(typed) >= FEWEST_LETTERS:
        people = people.exclude(pk__in=group.memberships.banned().values("user"))
    else:
        people = people.filter(pk__in=group.memberships.active().values("user"))
    starts = Q((f"{model.USERNAME_FIELD}__istartswith", typed)) | Q(wiki_profile__name__istartswith=typed)
    order = ("-is_member", Case(When(starts, then=0), default=1), model.USERNAME_FIELD)
    named = people.filter(containing(typed, model.USERNAME_FIELD, "wiki_profile__name"))
    return list(named.order_by(*order)[:MOST_SUGGESTIONS])
