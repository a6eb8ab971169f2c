"""Tells a feed's new items from those that its group has had, perhaps before an edit or from another feed."""

from hashlib import blake2b
from typing import NamedTuple

from django.db.models import Q

from media_jobs.feeds.models import Entry, Feed
from media_jobs.feeds.parsing import Channel, Item


class Traits(NamedTuple):
    """Short digests. Joined, they are the identity of an item with no id, and so show what an edit has changed."""

    date: str
    title: str
    text: str

    @classmethod
    def of(cls, feed: Feed, item: Item) -> "Traits":
        values = item.published, item.title, (item.html, item.enclosures)
        return cls(*(_digest(feed.url, item.link, value)[:10] for value in values))

    @classmethod
    def read(cls, identity: str) -> "Traits":
        return cls(identity[:10], identity[10:20], identity[20:])


class Arrival(NamedTuple):
    item: Item
    entry: Entry  # To be saved.
    is_new: bool


def arrivals(feed: Feed, channel: Channel) -> list[Arrival]:
    """The items that the group does not know by their present identity. Each old entry accounts for at most one."""
    items = {_identity(feed, item): item for item in channel.items}
    had = Entry.objects.filter(group=feed.group)
    known = set(had.filter(identity__in=items).values_list("identity", flat=True))
    unknown = {identity: item for identity, item in items.items() if identity not in known}
    if not unknown:
        return []
    alike = had.filter(fingerprint__in=[_fingerprint(item) for item in unknown.values()])
    carriers = dict(alike.values_list("fingerprint", "feed"))
    related = Q(link__in={item.link for item in unknown.values()}) | Q(fingerprint__in=list(carriers))
    gone = list(feed.entries.filter(related).exclude(identity__in=known).order_by("-pk"))
    found = []
    for identity, item in unknown.items():
        siblings = [other for other in items.values() if other.link == item.link and other is not item]
        if entry := _earlier_version(feed, item, siblings, gone):
            gone.remove(entry)
            entry.identity = identity
            found.append(Arrival(item, entry, is_new=False))
            continue
        fingerprint = _fingerprint(item)
        unique = _digest(fingerprint, identity) if fingerprint in carriers else fingerprint
        entry = Entry(group=feed.group, feed=feed, identity=identity, fingerprint=unique, link=item.link)
        found.append(Arrival(item, entry, is_new=carriers.setdefault(fingerprint, feed.pk) == feed.pk))
    return found


def _earlier_version(feed: Feed, item: Item, siblings: list[Item], gone: list[Entry]) -> Entry | None:
    """`siblings` are the other items with its link, and `gone` are entries that match no item exactly."""
    fingerprint = _fingerprint(item) if item.published else None
    same = next((entry for entry in gone if entry.fingerprint == fingerprint), None)
    if same or item.id:
        return same
    traits = Traits.of(feed, item)
    shared = {trait for sibling in siblings for trait in Traits.of(feed, sibling)}
    present = item.published, item.title, item.html
    telling = {trait for trait, value in zip(traits, present, strict=True) if value} - shared
    alone = not (item.link and siblings)
    for entry in gone:
        old = Traits.read(entry.identity)
        edited = old.date == traits.date and not telling.isdisjoint(old)
        redated = alone and (old.title, old.text) == (traits.title, traits.text)
        if edited or redated:
            return entry
    return None


def _identity(feed: Feed, item: Item) -> str:
    """Identify an entry by the address that the group follows, wherever that leads today."""
    return _digest(feed.url, item.id) if item.id else "".join(Traits.of(feed, item))


def _fingerprint(item: Item) -> str:
    return _digest(_heading(item), item.published)


def _heading(item: Item) -> object:
    return (item.link, item.title) if item.link else (item.title, item.html)


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=16).hexdigest()
