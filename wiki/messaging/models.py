from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from wiki import markup

LONGEST_MESSAGE = 5000


class Message(models.Model):
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False)
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    key = models.UUIDField(null=True, db_index=True)  # Chosen by the sender's browser, so that a retry is not a repeat.
    # Once either person has deleted their account, the side of the one who remains.
    kept_in = models.ForeignKey("Conversation", models.CASCADE, null=True, related_name="kept")
    created = models.DateTimeField(default=timezone.now)
    unread = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(fields=["sender", "recipient", "id"]),
            models.Index(fields=["recipient", "sender"], condition=Q(unread=True), name="messaging_unread"),
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def html(self) -> SafeString:
        return markup.render_plain(self.text)


class Conversation(models.Model):
    """One person's side of what they and another have written. Each has their own row."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    updated = models.DateTimeField(null=True)  # Null while there is nothing to list.
    cleared_to = models.BigIntegerField(default=0)  # The last message that this side has deleted.
    blocked = models.BooleanField(default=False)
    has_written = models.BooleanField(default=False)  # Ever, even if the messages are gone.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="messaging_one_conversation")]

    def __str__(self) -> str:
        return self.other.get_username() if self.other else str(_("Deleted account"))

    def get_absolute_url(self) -> str:
        if self.other is None:
            return reverse("wiki_messaging:kept", args=[self.pk])
        return reverse("wiki_messaging:conversation", args=[self.other.get_username()])

    @property
    def messages(self) -> QuerySet[Message]:
        if self.other_id is None:
            return self.kept.all()
        either_way = Q(sender=self.user_id, recipient=self.other_id) | Q(sender=self.other_id, recipient=self.user_id)
        return Message.objects.filter(either_way, pk__gt=self.cleared_to)


class Door(models.Model):
    """Who may start a conversation with someone. With no row, anyone may."""

    class OpenTo(models.TextChoices):
        EVERYONE = "everyone", _("Anyone")
        GROUPS = "groups", _("People in my groups")
        NOBODY = "nobody", _("Only people I have written to")

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    open_to = models.CharField(_("who may write to you"), max_length=10, choices=OpenTo, default=OpenTo.EVERYONE)

    def __str__(self) -> str:
        return self.open_to


class Complaint(models.Model):
    """A reported message, copied so that it outlives the message and both accounts. Admins see nothing else."""

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    sender_name = models.TextField(blank=True)  # Filled in when the sender's account is deleted.
    text = models.TextField()
    sent = models.DateTimeField()
    closed = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Complaint {self.pk}"
