"""What every reader makes of its source, and `loading` stores. As JSON, it is also the manifest of an export.

People are named by key, and a key that no `Person` has stands for an account that is gone.
"""

import re
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, Field

from wiki.groups import models as groups_models
from wiki.groups.models import JoinRule, Level, Voting
from wiki.pages import models as pages_models
from wiki.pages.models import Format
from wiki.resources import models as resources_models

UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _storable(value: Any) -> Any:
    return UNSTORABLE.sub("\ufffd", value).replace("\r\n", "\n") if isinstance(value, str) else value


def _line(longest: int, text: str) -> str:
    return " ".join(text.split())[:longest]


Text = Annotated[str, BeforeValidator(_storable)]
Line35 = Annotated[Text, AfterValidator(partial(_line, 35))]
Line100 = Annotated[Text, AfterValidator(partial(_line, 100))]
Line200 = Annotated[Text, AfterValidator(partial(_line, 200))]
Line300 = Annotated[Text, AfterValidator(partial(_line, 300))]
Moment = AwareDatetime | None


class Person(BaseModel):
    key: Text
    username: Line100
    first_name: Line100 = ""
    last_name: Line100 = ""
    display_name: Annotated[Text, AfterValidator(partial(_line, 60))] = ""
    email: Line200 = ""
    password: Annotated[Text, Field(exclude=True)] = ""  # Hashed. Empty if they cannot sign in.
    stand_in: Annotated[bool, Field(exclude=True)] = False  # Only a name on what they wrote, not an account of theirs.
    active: bool = True
    admin: bool = False
    joined: Moment = None
    credits: int = 0


class Member(BaseModel):
    person: Text
    status: groups_models.Membership.Status = groups_models.Membership.Status.ACTIVE
    moderator: bool = False
    since: Moment = None


class Place(BaseModel):
    page: Text  # Its key.
    path: Text


class Name(BaseModel):
    """A page's title, in the form in which links are matched with it, and its address."""

    key: Annotated[Text, Field(max_length=pages_models.LONGEST_KEY)]
    slug: Annotated[Text, Field(max_length=120)]


class Link(BaseModel):
    """What a title in a text meant: the key of a page, and that of the file at each path that is embedded from it."""

    key: Annotated[Text, Field(max_length=pages_models.LONGEST_KEY)]
    embeds: bool
    page: Text = ""
    files: dict[Text, Text] = {}


class File(BaseModel):
    key: Text = ""  # In an export, the number in its address.
    path: Text
    kind: resources_models.Resource.Kind = resources_models.Resource.Kind.FILE
    source: Path | None = None
    poster: Path | None = None
    description: Text = ""
    described_by_person: bool = False
    credit: dict[str, Text] = {}  # Of a description that was looked up.
    author: Text = ""
    created: Moment = None
    modified: Moment = None
    former_paths: list[Place] = []


class PageSettings(BaseModel):
    kind: pages_models.Page.Kind
    language: Line35
    tags: list[Line200]


class Revision(BaseModel):
    text: Text
    format: Format = Format.MARKDOWN
    settings: PageSettings | None = None
    author: Text = ""
    reason: Line200 = ""
    created: Moment = None


class Page(BaseModel):
    key: Text
    title: Line200
    slug: Line200 = ""
    parent: Text = ""  # Its key. Pages may come in any order.
    position: Annotated[int, Field(ge=0, lt=2**30)] | None = None  # Among its siblings; by default, after the others.
    is_front: bool = False  # Whether the group opens on it.
    is_template: bool = False
    kind: pages_models.Page.Kind = pages_models.Page.Kind.STANDARD
    language: Line35 = ""
    tags: list[Line200] = []
    former_titles: list[Line200] = []  # Those whose address is made from the title.
    former_names: list[Name] = []
    links: list[Link] = []
    trashed: bool = False
    source: Path | None = None  # In an export, the file that has the current text.
    revisions: Annotated[list[Revision], Field(min_length=1)]
    files: list[File] = []


class Post(BaseModel):
    key: Text
    text: Text = ""
    author: Text = ""
    created: Moment = None
    edited: Moment = None
    expires: Moment = None
    moderated: bool = False  # Whether the last edit was a moderator's.
    moderator: Text = ""
    reactions: dict[Text, list[Text]] = {}  # Who chose each emoji.
    deleted: bool = False
    score: Annotated[int, Field(gt=-(2**31), lt=2**31)] = 0
    links: list[Link] = []
    votes: dict[str, Literal[1, -1]] = {}
    files: list[File] = []


class Thread(BaseModel):
    key: Text
    title: Line300
    page: Text = ""  # The key of the page that it discusses.
    pinned: bool = False
    locked: bool = False
    tags: list[Line200] = []
    answer: Text = ""  # The key of a post.
    posts: Annotated[list[Post], Field(min_length=1)]


class Group(BaseModel):
    key: Text
    name: Line100
    slug: Line200 = ""
    homes: list[Line200] = []  # In an export, the ways in which its site's addresses begin.
    description: Annotated[Text, Field(max_length=500)] = ""
    owner: Text = ""
    picture: Path | None = None
    join_rule: JoinRule = JoinRule.INVITATION
    member_level: Annotated[int, Field(ge=Level.READ, le=Level.EDIT)] = Level.EDIT.value
    voting: Voting = Voting.UP
    edit_window: timedelta | None = None
    post_lifetime: timedelta | None = None
    created: Moment = None
    members: list[Member] = []
    pages: list[Page] = []
    threads: list[Thread] = []


class Export(BaseModel):
    format: Literal[1] = 1
    people: list[Person]
    group: Group


class View(NamedTuple):
    person: str
    kind: str  # "group", "page" or "thread"
    key: str
    at: Moment


class Site(NamedTuple):
    source: str  # The same whenever this site is read.
    people: list[Person]
    groups: Iterable[Group]
    views: Iterable[View] = ()
