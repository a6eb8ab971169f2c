"""HTML that is rendered once for each set of values, and then reused:

    {% fragment group standing name=request.user|display_name %}…{% endfragment %}

The body sees only the values that are named, and they are its key, down to each loaded field of a model. So nothing
needs invalidating, and no reader is shown what was made from another's data. Four things are not fixed by the values:

- Slots and `{% csrf_token %}` are left as gaps, which are filled each time.
- A body that runs a query is not kept.
- Whatever reads the clock calls `expires`. A model's property cannot, so pass its value in.
- The language, time zone and URL prefix are added to the key.
"""

import hashlib
import io
import math
import pickle
import secrets
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from cachetools import TLRUCache
from django.core.paginator import Page
from django.db import connection
from django.db.models import Model
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone

from wiki.addresses import surroundings

Filler = Callable[[Context], str]

KEPT_CHARACTERS = 4_000_000  # In each process.
OVERHEAD = 500  # What an entry costs besides its text, as characters.
GAP = secrets.token_hex(16)  # No member's text can hold it.


@dataclass
class Fragment:
    parts: list[str | Filler] = field(default_factory=list)
    until: float = math.inf
    size: int = 0


_kept: TLRUCache[tuple, Fragment] = TLRUCache(
    KEPT_CHARACTERS, lambda key, fragment, now: fragment.until, time.time, lambda fragment: fragment.size
)
_lock = threading.Lock()
_rendering: ContextVar[Fragment | None] = ContextVar("fragment", default=None)


def expires(timestamp: float) -> None:
    """Say when what is being rendered stops being true."""
    if fragment := _rendering.get():
        fragment.until = min(fragment.until, timestamp)


def gap(context: Context, fill: Filler) -> str:
    """What `fill` renders. Inside a fragment, that is put off until each use, and gets the context around it."""
    if (fillers := context.get(GAP)) is None:
        return fill(context)
    fillers.append(fill)
    return SafeString(f"{GAP}{len(fillers) - 1}{GAP}")


def parse(parser: Parser, token: Token) -> Node:
    values = {}
    for word in token.split_contents()[1:]:
        name, _, expression = word.partition("=")
        values[name] = parser.compile_filter(expression or name)
    body = parser.parse(["endfragment"])
    parser.delete_first_token()
    return FragmentNode(values, body)


class FragmentNode(Node):
    def __init__(self, values: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def render(self, context: Context) -> str:
        values = {name: value.resolve(context, ignore_failures=True) for name, value in self.values.items()}
        key = self, surroundings(), get_current_timezone(), _digest(values) if values else None
        with _lock:
            fragment = _kept.get(key)
        if fragment is None:
            fragment = self._render_body(context, values)
            if fragment.size < KEPT_CHARACTERS / 10:
                with _lock:
                    _kept[key] = fragment
        expires(fragment.until)  # An enclosing fragment lasts no longer than this one.
        return "".join([part if isinstance(part, str) else gap(context, part) for part in fragment.parts])

    def _render_body(self, outer: Context, values: dict[str, Any]) -> Fragment:
        fragment, fillers = Fragment(), list[Filler]()
        context = Context(values | {GAP: fillers}, outer.autoescape, outer.use_l10n, outer.use_tz)
        context.template, context.render_context = outer.template, outer.render_context
        context["csrf_token"] = gap(context, lambda around: str(around.get("csrf_token", "")))
        previous = _rendering.set(fragment)
        try:
            with connection.execute_wrapper(_expiring):
                html = self.nodelist.render(context)
        finally:
            _rendering.reset(previous)
        fragment.parts = [fillers[int(part)] if place % 2 else part for place, part in enumerate(html.split(GAP))]
        fragment.size = len(html) + OVERHEAD
        return fragment


def _expiring(execute: Callable[..., Any], *arguments: Any) -> Any:
    expires(0)
    return execute(*arguments)


class _Pickler(pickle.Pickler):
    """Writes what a template can see of models and paged lists, and no more. Nothing reads it back."""

    def reducer_override(self, value: Any) -> Any:
        if issubclass(kind := type(value), Model):
            return kind, (), vars(value) | {"_state": value._state.fields_cache}
        if kind is Page:
            return kind, (list(value.object_list), value.number, value.paginator.count, value.paginator.per_page)
        return NotImplemented


def _digest(values: dict[str, Any]) -> bytes:
    _Pickler(written := io.BytesIO()).dump(values)
    return hashlib.sha256(written.getvalue()).digest()
