"""HTML that is rendered once for each set of values, and then reused:

    {% fragment posts voting=group.voting %}…{% endfragment %}

The body sees only the values that are named, and they are its key, down to each loaded field of a model. So nothing
needs invalidating, and no reader is shown what was made from another's data. Since that changes what a template means,
it is used only for long lists, where `benchmarks/fragments.py` shows that it saves 3 ms or more.

- `request` and slots cannot be used inside one. `{% csrf_token %}` is filled in each time.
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
from dataclasses import dataclass
from typing import Any

from cachetools import TLRUCache
from django.core.paginator import Page
from django.db import connection
from django.db.models import Model
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone

from wiki.core.addresses import surroundings

KEPT_CHARACTERS = 4_000_000  # In each process.
OVERHEAD = 500  # What an entry costs besides its text, as characters.
CSRF_MARK = secrets.token_hex(16)  # Stands for the reader's token. No member's text can hold it.
LARGEST_FRAGMENT = KEPT_CHARACTERS // 10


@dataclass
class Fragment:
    html: str = ""
    until: float = math.inf


_kept: TLRUCache[tuple, Fragment] = TLRUCache(
    KEPT_CHARACTERS,
    lambda key, fragment, now: fragment.until,
    time.time,
    lambda fragment: len(fragment.html) + OVERHEAD,
)
_lock = threading.Lock()
_rendering: ContextVar[Fragment | None] = ContextVar("fragment", default=None)


def expires(timestamp: float) -> None:
    """Say when what is being rendered stops being true."""
    if fragment := _rendering.get():
        fragment.until = min(fragment.until, timestamp)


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
            if len(fragment.html) < LARGEST_FRAGMENT:
                with _lock:
                    _kept[key] = fragment
        expires(fragment.until)  # An enclosing fragment lasts no longer than this one.
        return SafeString(fragment.html.replace(CSRF_MARK, str(context.get("csrf_token", ""))))

    def _render_body(self, outer: Context, values: dict[str, Any]) -> Fragment:
        fragment = Fragment()
        context = Context(values | {"csrf_token": CSRF_MARK}, outer.autoescape, outer.use_l10n, outer.use_tz)
        context.template, context.render_context = outer.template, outer.render_context
        previous = _rendering.set(fragment)
        try:
            with connection.execute_wrapper(_expiring):
                fragment.html = self.nodelist.render(context)
        finally:
            _rendering.reset(previous)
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
