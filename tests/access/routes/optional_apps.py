import uuid

from tests.access.routes import ADMINS, EVERYONE, NOBODY, OWNER, SECRET, SIGNED_IN, Route
from wiki.credits import ads, ledger
from wiki.credits.models import Wallet
from wiki.messaging import actions
from wiki.messaging.models import Complaint, Conversation

KEY = {"key": uuid.uuid4()}


def furnish(world):
    world.settings.STRIPE_SECRET_KEY = world.settings.STRIPE_WEBHOOK_SECRET = "test"
    world.settings.STRIPE_API_BASE = world.stand_in.url
    ledger.import_balance(Wallet.objects.create(user=world.owner, business=True), 10, "gift")
    words = {"name": "Ad", "text": "Ad", "url": "http://localhost/"}
    world.ad = ads.place(world.owner, **KEY, keywords=["ad"], days=1, budget=1, **words)

    actions.send(world.owner, world.member, SECRET)
    actions.send(world.owner, world.outsider, f"http://testserver{world.thread.get_absolute_url()}")
    actions.report(world.member, actions.send(world.owner, world.member, "Rude"))
    world.complaint = Complaint.objects.get()
    world.kept = Conversation.objects.create(user=world.owner, other=None)


ROUTES = [
    Route("wiki_credits:wallet", SIGNED_IN),
    Route("wiki_credits:buy", SIGNED_IN, "", "post", KEY | {"credits": 1000}),
    Route("wiki_credits:connect", SIGNED_IN, "", "post"),
    Route("wiki_credits:webhook", NOBODY),
    Route("wiki_credits:ads", OWNER),
    Route("wiki_credits:pause", OWNER, "ad.pk", "post"),
    Route("wiki_credits:click", EVERYONE, "ad.pk"),
    Route("wiki_credits:admin", ADMINS),
    Route("wiki_credits:suspend", ADMINS, "ad.pk", "post"),
    Route("wiki_messaging:inbox", SIGNED_IN),
    Route("wiki_messaging:start", SIGNED_IN),
    Route("wiki_messaging:conversation", SIGNED_IN - OWNER, "=owner"),
    Route("wiki_messaging:since", SIGNED_IN - OWNER, "=owner =0"),
    Route("wiki_messaging:act", SIGNED_IN - OWNER, "=owner", "post", {"action": "block"}),
    Route("wiki_messaging:kept", OWNER, "kept.pk"),
    Route("wiki_messaging:emoji", EVERYONE),
    Route("wiki_messaging:complaints", ADMINS),
    Route("wiki_messaging:close_complaint", ADMINS, "complaint.pk", "post"),
]
