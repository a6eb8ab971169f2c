"""What passes between the engine and its callers. Keys are text and times are Unix seconds, or None."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

FEWEST_TO_HIDE_AMONG = 5  # What fewer people read between them would show what one of them read.


class Document(NamedTuple):
    key: str
    title: str
    text: str = ""
    scope: str = ""
    created: float | None = None
    author: str = ""
    folder: str = ""  # Like "Shows/Lost/Season 1". Only a file has one, and its title is then read as a file name.
    ties: Collection[str] = ()  # Any names. Items that share one belong together, as by a link, a parent or a tag.


class Event(NamedTuple):
    user: str  # Empty for a visitor.
    item: str
    at: float | None
    action: str


class Access(NamedTuple):
    """Members read their scopes, and all but the barred read public ones. The pairs are of user and scope."""

    public: Collection[str]
    members: Collection[tuple[str, str]] = ()
    barred: Collection[tuple[str, str]] = ()


class Request(NamedTuple):
    """One list: a user's or anyone's, perhaps within a scope; or what is related to the item `about`."""

    user: str = ""
    scope: str = ""
    about: str = ""


class Reason(StrEnum):
    """Why an item is offered. The values are stored in pick lists, and `recommender.reasons` puts them into words."""

    NONE = ""
    # These name an item that the reader viewed.
    SAME_SUBJECT = "similar"
    TIED = "structure"
    VIEWED_NEXT = "next"
    VIEWED_TOGETHER = "together"
    SAME_AUTHOR = "author"
    NEXT_EPISODE = "episode"
    # These do not.
    OWN_TASTE = "own_taste"
    PEERS = "peers"
    POPULAR = "popular"
    TRENDING = "trending"
    WAS_TRENDING = "was_trending"
    FRESH = "fresh"
    NEWEST = "newest"
    OWN_SCOPE = "group"
    VISITED = "visited"


class Suggestion(NamedTuple):
    item: str
    reason: Reason
    because: str  # The viewed item that the reason names, if any.
    score: float
    because_kind: str = ""  # The kind of that viewed item, if it is not this one.
