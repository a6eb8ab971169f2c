from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from wiki.accounts import rates
from wiki.core.http import incidental_write
from wiki.core.types import User
from wiki.messaging.access import accepts, may_write
from wiki.messaging.models import LONGEST_MESSAGE, Complaint, Conversation, Message
from wiki.notifications.actions import notify
from wiki.notifications.models import Notification

CLOSED_REPORTS_KEPT = timedelta(days=30)


@transaction.atomic
def send(sender: User, recipient: User, text: str, key: UUID | None = None) -> Message:
    """Sending the same text with the same key again returns the first message."""
    text = normalize_newlines(text)
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise ValidationError(_("A message has 1 to %(count)s characters.") % {"count": LONGEST_MESSAGE})
    if not may_write(sender, recipient):  # The same words for a block as for a setting, so that neither shows.
        raise ValidationError(_("You cannot write to %(name)s.") % {"name": recipient.get_username()})
    rates.spend(sender, "message")
    if not Message.objects.filter(sender=sender, recipient=recipient).exists():
        rates.spend(sender, "conversation")
    # Both sides are locked in one order, so that messages commit in the order of their ids.
    for user, other in sorted([(sender, recipient), (recipient, sender)], key=lambda pair: pair[0].pk):
        changes = {"updated": timezone.now()} | ({"has_written": True} if user == sender else {})
        Conversation.objects.update_or_create(user=user, other=other, defaults=changes)
    message: dict[str, Any] = {"sender": sender, "recipient": recipient, "text": text, "key": key}
    return Message.objects.get_or_create(**message)[0] if key else Message.objects.create(**message)


@incidental_write()
def mark_read(conversation: Conversation, up_to: int) -> None:
    unread = Message.objects.filter(recipient=conversation.user_id, sender=conversation.other_id, unread=True)
    if unread.exists():
        unread.filter(pk__lte=up_to).update(unread=False)


@transaction.atomic
def unsend(user: User, message: Message) -> None:
    if message.sender_id != user.pk:
        raise PermissionDenied
    pair = [message.sender_id, message.recipient_id]
    sides = list(Conversation.objects.select_for_update().filter(user__in=pair, other__in=pair).order_by("user_id"))
    if message.recipient and not accepts(message.recipient, user):  # They may yet want to report it.
        raise ValidationError(_("You can no longer change this conversation."))
    message.delete()
    for side in sides:
        side.updated = side.messages.order_by("-pk").values_list("created", flat=True).first()
        side.save(update_fields=["updated"])


@transaction.atomic
def clear(conversation: Conversation, up_to: int | None = None) -> None:
    """Delete one side of a conversation, as far as it was shown. What both have deleted leaves the database."""
    shown = conversation.messages if up_to is None else conversation.messages.filter(pk__lte=up_to)
    last = shown.aggregate(last=Max("pk", default=conversation.cleared_to))["last"]
    mark_read(conversation, last)
    theirs = Conversation.objects.filter(user=conversation.other_id, other=conversation.user_id).first()
    if theirs:
        shown.filter(pk__lte=theirs.cleared_to).delete()
    updated = conversation.messages.filter(pk__gt=last).aggregate(latest=Max("created"))["latest"]
    Conversation.objects.filter(pk=conversation.pk).update(cleared_to=last, updated=updated)


def block(user: User, other: User, *, on: bool) -> None:
    Conversation.objects.update_or_create(user=user, other=other, defaults={"blocked": on})


@transaction.atomic
def report(user: User, message: Message) -> None:
    if message.recipient_id != user.pk:
        raise PermissionDenied
    rates.spend(user, "report")
    _complaint, is_new = Complaint.objects.get_or_create(
        reporter=user, sender=message.sender, text=message.text, sent=message.created, closed=None
    )
    if is_new:
        admins = Q(is_superuser=True, is_active=True)
        notify(admins, Notification.Verb.COMPLAINED, user, path=reverse("wiki_messaging:complaints"))


def hand_over(user: User, *, erase_own: bool) -> None:
    """Leave each conversation of an account that is being deleted with the other person.

    Someone who has blocked the account keeps its messages even with `erase_own`, as they may yet want to report them.
    """
    Complaint.objects.filter(sender=user).update(sender_name=user.get_username())
    for side in Conversation.objects.filter(other=user):
        if erase_own and not side.blocked:
            side.messages.filter(sender=user).delete()
        if not side.messages.update(kept_in=side, unread=False):
            side.delete()
    Message.objects.filter(Q(sender=user) | Q(recipient=user), kept_in=None).delete()


def forget_closed_reports() -> None:
    old = Complaint.objects.filter(closed__lt=timezone.now() - CLOSED_REPORTS_KEPT)
    if old.exists():
        old.delete()
