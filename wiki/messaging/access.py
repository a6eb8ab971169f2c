from django.contrib.auth import get_user_model
from django.shortcuts import get_object_or_404

from wiki.core.types import User
from wiki.groups.models import Group, Membership
from wiki.messaging.models import Conversation, Door


def access_conversation(user: User, name: str) -> Conversation:
    """The user's own side, which is not saved until something is written."""
    users = get_user_model()
    other = get_object_or_404(users._default_manager.exclude(pk=user.pk), **{users.USERNAME_FIELD: name})
    return Conversation.objects.filter(user=user, other=other).first() or Conversation(user=user, other=other)


def may_write(sender: User, recipient: User) -> bool:
    if sender == recipient or not recipient.is_active:
        return False
    if Conversation.objects.filter(user=sender, other=recipient, blocked=True).exists():
        return False
    return accepts(recipient, sender)


def accepts(recipient: User, sender: User) -> bool:
    """Whether the recipient has neither blocked the sender nor shut them out by a setting."""
    if Conversation.objects.filter(user=recipient, other=sender, blocked=True).exists():
        return False
    open_to = (Door.objects.filter(user=recipient).first() or Door()).open_to
    written_to = Conversation.objects.filter(user=recipient, other=sender, has_written=True)
    if open_to == Door.OpenTo.EVERYONE or written_to.exists():
        return True
    if open_to == Door.OpenTo.GROUPS:
        return Membership.objects.active().filter(user=sender, group__in=Group.objects.joined_by(recipient)).exists()
    return False
