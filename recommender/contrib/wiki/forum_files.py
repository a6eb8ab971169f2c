"""Reads a forum, with its replies and members, from CSV files, for the wiki's loader."""

import html
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from recommender.activity_files import (
    DEFAULT_GROUP,
    ActivityError,
    Item,
    read_activity,
    refuse_lookalikes,
    rows_of,
    seconds_in,
)
from recommender.contrib.wiki.csv_import import moment, title_of
from wiki.groups.models import JoinRule
from wiki.transfer import bbcode, records

SOURCE = "forum"
YES, NO = {"1", "t", "true", "y", "yes"}, {"", "0", "f", "false", "n", "no"}


def is_forum(folder: Path) -> bool:
    return any(re.fullmatch(r"(?i)replies\.csv(\.gz)?", path.name) for path in folder.glob("*"))


def read(folder: Path, *, name: str = "", public: bool = False) -> records.Site:
    """With a `name`, all the threads go into one group. A group is private unless each of its threads is public."""
    activity, key = read_activity(folder, needs_events=False), f"{folder.resolve()} {name}"
    extras = {row["item_id"]: (where, row) for where, row in rows_of(folder, "items", ("item_id",))}
    replies = _replies(folder, {item.id for item in activity.items})
    by_group = defaultdict(list)
    for item in activity.items:
        by_group[name or item.group or DEFAULT_GROUP].append(item)
    groups = []
    for title, items in by_group.items():
        threads = [_thread(item, extras[item.id][1], replies[item.id]) for item in items]
        writers = dict.fromkeys(post.author for thread in threads for post in thread.posts if post.author)
        is_public = all([_is_public(*extras[item.id]) for item in items])  # noqa: C419  Every value is checked.
        group = records.Group(key=title, name=title, threads=threads)
        group.members = [records.Member(person=writer) for writer in writers]
        group.join_rule = JoinRule.OPEN if public or is_public else JoinRule.INVITATION
        groups.append(group)
    views = [records.View(event.user, "thread", event.item, moment(event.at)) for event in activity.events]
    posts = ((thread, post) for group in groups for thread in group.threads for post in thread.posts)
    views += [records.View(post.author, "thread", thread.key, post.created) for thread, post in posts if post.author]
    people = {view.person: records.Person(key=view.person, username=f"user{view.person}") for view in views}
    for _, row in rows_of(folder, "users", ("user_id", "name"), if_present=True):
        person = _person_id(row["user_id"])
        username = re.sub(r"[^\w.@+-]+", ".", unicodedata.normalize("NFC", row["name"])).strip(".")
        people[person] = records.Person(key=person, username=username, email=row.get("email", ""))
    return records.Site(f"{SOURCE} {key}", list(people.values()), groups, views)


def _replies(folder: Path, item_ids: set[str]) -> dict[str, list[records.Post]]:
    replies, seen, times = defaultdict(list), set(), []
    for where, row in rows_of(folder, "replies", ("reply_id", "item_id"), expected=("text",)):
        if row["item_id"] not in item_ids:
            raise ActivityError(f"{where}: item_id {row['item_id']!r} is not in items.csv.")
        if row["reply_id"] in seen:
            raise ActivityError(f"{where}: reply_id {row['reply_id']!r} was already used.")
        seen.add(row["reply_id"])
        post = records.Post(
            key=f"reply {row['reply_id']}", text=_markdown(row), author=_person_id(row.get("author_id", ""))
        )
        times.append(seconds_in(row.get("created", ""), where))
        post.created = moment(times[-1])
        replies[row["item_id"]].append(post)
    refuse_lookalikes(times, "replies.csv", "created")
    return replies


def _person_id(written: str) -> str:
    """pandas writes a column of whole numbers that has gaps as 7.0."""
    return written.removesuffix(".0") if re.fullmatch(r"-?\d+\.0", written) else written


def _thread(item: Item, row: dict[str, str], replies: list[records.Post]) -> records.Thread:
    opening = records.Post(key=f"item {item.id}", text=_markdown(row), author=item.author, created=moment(item.created))
    if all(reply.created for reply in replies):
        replies.sort(key=lambda reply: reply.created or 0)
    title = title_of(item, 300)
    if _is_bbcode(row):  # phpBB stores titles as HTML.
        title = html.unescape(title)
    return records.Thread(key=item.id, title=title, posts=[opening, *replies])


def _markdown(row: dict[str, str]) -> str:
    text = row.get("text", "")
    return bbcode.to_markdown(text) if _is_bbcode(row) else text


def _is_bbcode(row: dict[str, str]) -> bool:
    return row.get("format", "").lower() == "bbcode"


def _is_public(where: str, row: dict[str, str]) -> bool:
    if (value := row.get("public", "").lower()) not in YES | NO:
        raise ActivityError(f"{where}: public is {row['public']!r}, but must be true or false.")
    return value in YES
