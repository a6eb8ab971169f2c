"""Small helpers that every subject's views share."""

import logging
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db import DatabaseError
from django.db.models import Model, Q, QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest

from wiki import signals
from wiki.core import conf
from wiki.core.shown import OutOfDate

logger = logging.getLogger(__name__)

Row = TypeVar("Row")
Form = TypeVar("Form", bound=BaseForm)


def form_for(request: HttpRequest, form_class: type[Form], **kwargs: Any) -> Form:
    """The form, bound if this request submits it."""
    if request.method == "POST":
        return form_class(request.POST, request.FILES, **kwargs)
    return form_class(**kwargs)


@contextmanager
def errors_to(form: BaseForm) -> Iterator[None]:
    """Show an action's refusal on the form, which keeps what the user typed."""
    try:
        yield
    except ValidationError as error:
        if isinstance(error, OutOfDate):  # Now that they have been told, sending it again is a new decision.
            if "shown" in form.fields:
                form.fields["shown"].widget.attrs["data-draft"] = form.data.get("shown")
            form.data = form.data.copy()  # type: ignore[attr-defined]
            form.data["shown"] = error.current
        for field, errors in error.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(errors))


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show an action's refusal on the next page, where there is no form."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))


def paged(request: HttpRequest, rows: QuerySet | Sequence, size: int = 30) -> Page:
    paginator, number = Paginator(rows, size), request.GET.get("page")
    return paginator.get_page(paginator.num_pages if number == "last" else number)


def paged_by(request: HttpRequest, count: int, rows_in: Callable[[range], list], size: int) -> Page:
    """As `paged`, for precompiled queries."""
    page = paged(request, range(count), size)
    page.object_list = rows_in(range(page.start_index() - 1, page.end_index())) if count else []
    return page


def sole(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def typed(request: HttpRequest, name: str) -> str:
    """A short query parameter, fit to be put in a database query."""
    return request.GET.get(name, "").replace("\0", "").strip()[:200]


def containing(words: str, *fields: str) -> Q:
    """Selects rows with the words in any of the fields. Unlike SQLite's `icontains`, it ignores case in any script."""
    return reduce(operator.or_, (Q(**{f"{field}__iregex": re.escape(words)}) for field in fields))


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    if request and not conf.public_url():
        return request.build_absolute_uri(path)
    return conf.public_url() + path


def is_view(request: HttpRequest) -> bool:
    """Whether a person is opening something, as opposed to a browser probing, guessing, seeking or polling."""
    headers = request.headers
    purpose = "".join(headers.get(name, "") for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"))
    return (
        request.method == "GET"
        and not purpose
        and headers.get("Range", "bytes=0-").startswith("bytes=0-")
        and headers.get("Sec-Fetch-Dest", "document") == "document"
        and "X-Requested-With" not in headers
        and "HX-Request" not in headers
    )


@contextmanager
def incidental_write() -> Iterator[None]:
    """Wrap what is written only because somebody looked. If the database refuses it, they still get their page."""
    try:
        yield
    except DatabaseError:
        logger.warning("A write made for a reader was dropped.", exc_info=True)


def note_view(request: HttpRequest, item: Model) -> None:
    if is_view(request):
        with incidental_write():
            signals.interacted.send(type(item), user=request.user, item=item, action="view")
