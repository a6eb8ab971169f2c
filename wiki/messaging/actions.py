from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from wiki import markup
from wiki.accounts import rates
from wiki.core.types import User
from wiki.messaging.access import may_write
from wiki.messaging.models import LONGEST_MESSAGE, Complaint, Conversation, Message


@transaction.atomic
def send(sender: User, recipient: User, text: str) -> Message:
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
    html = markup.render(text.replace("\n", "  \n"))
    return Message.objects.create(sender=sender, recipient=recipient, text=text, html=html)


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
    message.delete()
    for side in sides:
        side.updated = side.messages.order_by("-pk").values_list("created", flat=True).first()
        side.save(update_fields=["updated"])


@transaction.atomic
def clear(conversation: Conversation) -> None:
    """Delete a conversation for one side. What both have deleted leaves the database."""
    last = conversation.messages.aggregate(last=Max("pk", default=conversation.cleared_to))["last"]
    mark_read(conversation, last)
    theirs = Conversation.objects.filter(user=conversation.other_id, other=conversation.user_id).first()
    if theirs:
        conversation.messages.filter(pk__lte=theirs.cleared_to).delete()
    Conversation.objects.filter(pk=conversation.pk).update(cleared_to=last, updated=None)


def block(user: User, other: User, *, on: bool) -> None:
    Conversation.objects.update_or_create(user=user, other=other, defaults={"blocked": on})


def report(user: User, message: Message) -> None:
    if message.recipient_id != user.pk:
        raise PermissionDenied
    rates.spend(user, "report")
    Complaint.objects.get_or_create(reporter=user, sender=message.sender, text=message.text, sent=message.created)
