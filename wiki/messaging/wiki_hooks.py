from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from jobrunner.registry import register_sweep
from wiki import hooks, markup, signals
from wiki.accounts import rates
from wiki.core.types import User
from wiki.messaging import actions, emoji
from wiki.messaging.models import Complaint, Conversation, Door

rates.LIMITS |= {"message": 300, "conversation": 20}
markup.add_text_rule(emoji.SHORTCUT, emoji.replace)
register_sweep("wiki.messaging.actions.forget_closed_reports")
hooks.add_urls("wiki.messaging.urls")
hooks.add_link("admin", "wiki_messaging:complaints", _("Reported messages"))
hooks.fill_slot("topbar", "wiki_messaging/counter.html")
hooks.fill_slot("profile_actions", "wiki_messaging/write_to.html")
hooks.fill_slot("editor_tools", "wiki_messaging/emoji_button.html")
hooks.fill_slot("thread_actions", "wiki_messaging/share.html")
hooks.fill_slot("resource_actions", "wiki_messaging/share.html")


def personal_data(user: User) -> dict[str, Iterable[Any]]:
    sides = Conversation.objects.filter(user=user).select_related("other")
    door = Door.objects.filter(user=user).first() or Door()
    return {
        "messages": [
            {"with": str(side), "mine": message.sender_id == user.pk, "text": message.text, "sent": message.created}
            for side in sides
            for message in side.messages.order_by("pk")
        ],
        "message-settings": [{"open_to": door.open_to, "blocked": [str(side) for side in sides if side.blocked]}],
        "reported-messages": Complaint.objects.filter(reporter=user).values("text", "sent"),
    }


@receiver(signals.account_deleting, dispatch_uid="messaging.hand_over")
def hand_over(user: User, erase_posts: bool, **kwargs: Any) -> None:
    actions.hand_over(user, erase_own=erase_posts)


hooks.personal_data.append(personal_data)


def admin_tasks(admin: User) -> list[hooks.Task]:
    waiting = Complaint.objects.filter(closed=None).count()
    return [hooks.Task(_("Reported messages"), reverse("wiki_messaging:complaints"), waiting)]


hooks.admin_tasks.append(admin_tasks)
