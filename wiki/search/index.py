"""Keeps the index in step with the database.

A change leaves an `Unindexed` row. The sweep reads those within seconds, and a search reads a few first, so that a
member finds what they have just written. The hourly job finds rows that were made, moved or deleted in bulk.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import filelock
import tantivy
from django.db import transaction

from jobrunner.runs import Progress
from jobrunner.tasks import run_soon
from wiki.search import store, terms
from wiki.search.models import Unindexed
from wiki.search.sources import SOURCES, Key

BATCH = 2000
READ_AT_ONCE = 200  # Items, of which a few may be books.
FEW = 100  # So many changes are indexed by whoever searches next, and a site so small is indexed whole.
PATIENCE_SECONDS = 0.5
TITLE_REPEATS, HEADING_REPEATS = 1, 1  # Beyond their place in the text.
OPENING_STEMS = 200
PASSAGE_WORDS, PASSAGE_OVERLAP = 5000, 50  # A long text is indexed in parts, so that its size does not count.


def note_changes(source: str, pks: Iterable[int]) -> None:
    Unindexed.objects.bulk_create((Unindexed(kind=source, item_id=pk) for pk in pks), batch_size=BATCH)


def catch_up(most: int = BATCH, seconds: float = -1) -> int:
    """Index the oldest changes, and return how many there were."""
    if not Unindexed.objects.exists():
        return 0
    with store.writing(seconds) as writer:
        changes = list(Unindexed.objects.order_by("pk").values_list("pk", "kind", "item_id")[:most])
        _write(writer, {Key(source, pk) for _, source, pk in changes})
    Unindexed.objects.filter(pk__in=[pk for pk, *_ in changes]).delete()
    return len(changes)


def make_current() -> None:
    """Do before a search what little there is to do. Anything more is left to the workers."""
    if not store.is_complete() and not any(source.rows()[FEW:].exists() for source in SOURCES.values()):
        _note_differences()
        catch_up()
        store.mark_complete()
    elif 0 < Unindexed.objects.all()[: FEW + 1].count() <= FEW:
        with suppress(filelock.Timeout):
            catch_up(FEW, PATIENCE_SECONDS)


def sweep() -> None:
    if not store.is_complete() or Unindexed.objects.all()[FEW:].exists():
        run_soon("search")
    else:
        with suppress(filelock.Timeout):
            catch_up(FEW, seconds=0)


def add_missing() -> int:
    """Index the rows that were made in bulk, once they are committed. Return how many there were."""
    count = _note_differences()
    transaction.on_commit(lambda: run(Progress()), robust=True)
    return count


def run(progress: Progress) -> None:
    _work_off(progress)  # Otherwise what is waiting would be noted twice.
    _note_differences()
    _work_off(progress)
    store.mark_complete()


def _work_off(progress: Progress) -> None:
    progress.begin("Indexing", Unindexed.objects.count())
    while count := catch_up():
        progress.done += count
        progress.counts["items indexed"] += count


def _note_differences() -> int:
    """Note each item that the index lacks, has in another group, or still has after it has gone."""
    searcher, count = store.searcher(), 0
    for name, source in SOURCES.items():
        listed = searcher.terms_with_prefix("placed_key", f"{name}:", tantivy.Query.all_query())
        indexed = {key for key, documents in listed if documents}
        rows = source.rows().prefetch_related(None).values_list("pk", source.group_field).iterator()
        wanted = {f"{name}:{pk}:{group}" for pk, group in rows}
        pks = sorted({int(key.split(":")[1]) for key in indexed ^ wanted}, reverse=True)  # The newest come first.
        for start in range(0, len(pks), BATCH):
            note_changes(name, pks[start : start + BATCH])
        count += len(pks)
    return count


def _write(writer: tantivy.IndexWriter, keys: set[Key]) -> None:
    by_source = defaultdict(list)
    for key in sorted(keys):
        writer.delete_documents_by_term("key", str(key))
        by_source[key.source].append(key.pk)
    for name, pks in by_source.items():
        remaining = iter(pks)
        while batch := list(islice(remaining, READ_AT_ONCE)):
            for item in SOURCES[name].rows().filter(pk__in=batch):
                for document in _documents(name, item):
                    writer.add_document(document)


def _documents(name: str, item: Any) -> Iterator[tantivy.Document]:
    source, key = SOURCES[name], Key(name, item.pk)
    group, title = source.group(item).pk, terms.words(source.title(item))
    title_stems = terms.stems(title)
    text: list[str] = []
    for section in source.sections(item):
        text += terms.words(section.heading) * (1 + HEADING_REPEATS) + terms.words(section.text)
    starts = range(0, max(len(text) - PASSAGE_OVERLAP, 1), PASSAGE_WORDS)
    for number, start in enumerate(starts):
        passage = text[start : start + PASSAGE_WORDS + PASSAGE_OVERLAP]
        document = tantivy.Document(key=str(key), placed_key=f"{key}:{group}", kind=source.kind)
        document.add_unsigned("source", list(SOURCES).index(name))
        document.add_unsigned("pk", item.pk)
        document.add_unsigned("group", group)
        document.add_unsigned("passage", number + 1 if len(starts) > 1 else 0)
        stems = terms.stems(passage)
        for part in [title_stems] * (1 + TITLE_REPEATS) + [stems]:  # A phrase cannot run from one value into the next.
            document.add_text("stems", " ".join(part))
        document.add_bytes("opening", " ".join(title_stems + stems[:OPENING_STEMS]).encode())
        for part in (title, passage):
            document.add_text("words", " ".join(part))
        if number == 0:
            document.add_text("title_stems", " ".join(title_stems))
            document.add_text("title_words", " ".join(title))
        yield document
