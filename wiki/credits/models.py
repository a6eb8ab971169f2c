import uuid

from django.conf import settings
from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from wiki.core.types import User

LONGEST_KEY = 120


class Wallet(models.Model):
    """Whoever adds to a wallet's ledger locks this row first. It outlives its member's account, as the ledger must."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    business = models.BooleanField(default=False)
    stripe_account = models.CharField(max_length=255, blank=True)

    def __str__(self) -> str:
        return str(self.user or self.pk)

    @classmethod
    def of(cls, user: User) -> "Wallet":
        return cls.objects.get_or_create(user=user)[0]


class Entry(models.Model):
    """One movement of credits. Database triggers refuse to change or delete it."""

    class Kind(models.TextChoices):
        PURCHASE = "purchase", _("Bought")
        REVERSAL = "reversal", _("Payment refunded, disputed or restored")
        IMPORT = "import", _("Imported")
        AD = "ad", _("Ad")
        AD_REFUND = "ad_refund", _("Unused days of an ad")
        REDEMPTION = "redemption", _("Redeemed")
        RETURN = "return", _("Redemption refused by Stripe")

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=12, choices=Kind)
    cause = models.CharField(max_length=200)  # Names the purchase, ad or redemption, so that none counts twice.
    bought = models.BigIntegerField(default=0)  # The change in credits that were paid for here.
    imported = models.BigIntegerField(default=0)  # The change in credits that can be spent but never redeemed.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "cause"], name="credits_entry_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.amount:+}"

    @property
    def amount(self) -> int:
        return self.bought + self.imported


class Purchase(models.Model):
    id = models.UUIDField(primary_key=True)  # Comes with the form, so a double click is one purchase.
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="purchases")
    credits = models.PositiveIntegerField()
    paid = models.DateTimeField(null=True)
    taken_back = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)  # Counts the times that Stripe's state was applied.

    def __str__(self) -> str:
        return f"Purchase {self.pk}"


class Redemption(models.Model):
    """Its credits leave the ledger when it is made, before Stripe is asked, and return only if Stripe refuses."""

    class State(models.TextChoices):
        PENDING = "pending"
        PAID = "paid"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="redemptions")
    credits = models.PositiveIntegerField()
    state = models.CharField(max_length=8, choices=State, default=State.PENDING, db_index=True)

    def __str__(self) -> str:
        return f"Redemption {self.pk}"


class AdQuerySet(models.QuerySet["Ad"]):
    def standing(self) -> "AdQuerySet":
        """Running or paused, for an advertiser who may still advertise."""
        return self.filter(wallet__business=True, wallet__user__is_active=True).exclude(state=Ad.State.SUSPENDED)


class Ad(models.Model):
    class State(models.TextChoices):
        ACTIVE = "active", _("Running")
        PAUSED = "paused", _("Paused")
        SUSPENDED = "suspended", _("Suspended")

    id = models.UUIDField(primary_key=True)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="ads")
    name = models.CharField(_("headline"), max_length=25)
    text = models.CharField(_("text"), max_length=35)
    url = models.CharField(_("link"), max_length=1000, validators=[URLValidator(["http", "https"])])
    keywords = models.JSONField()  # As typed.
    budget = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    last_day = models.DateField()
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    showings = models.PositiveBigIntegerField(default=0)
    clicks = models.PositiveBigIntegerField(default=0)

    objects = AdQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def is_over(self) -> bool:
        return self.state == self.State.SUSPENDED or self.last_day < timezone.localdate() or not self.wallet.user

    @property
    def status(self) -> str:
        if self.state != self.State.SUSPENDED:
            if self.is_over:
                return gettext("Finished")
            if not (self.wallet.business and self.wallet.user and self.wallet.user.is_active):
                return gettext("Stopped")
        return self.get_state_display()


class Bid(models.Model):
    """An ad's share of its budget for one keyword on one day."""

    ad = models.ForeignKey(Ad, models.CASCADE, related_name="bids")
    keyword = models.CharField(max_length=LONGEST_KEY)  # See `keywords.key_of`.
    day = models.DateField()
    amount = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["keyword", "day"])]

    def __str__(self) -> str:
        return f"{self.keyword} on {self.day}: {self.amount}"
