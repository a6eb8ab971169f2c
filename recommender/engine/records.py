"""What passes between the engine and its callers. Keys are text and times are Unix seconds, or None."""

from collections.abc import Collection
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


class Suggestion(NamedTuple):
    item: str
    signal: str  # The one that put it there; empty if none stands out.
    because: str  # The viewed item that the signal names, if any.
    score: float
