"""The tantivy index in the data folder. It is derived from the database, and may be deleted at any time.

Text is split and stemmed by `terms` before it gets here, so tantivy only splits at spaces.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import tantivy
from filelock import FileLock

from wiki.core import conf
from wiki.search import terms

FORMAT = 1  # A change to the schema or to `terms` needs a new number, and then every site builds its index again.
WRITER_MEMORY = 32_000_000


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("key", "placed_key", "kind"):  # A placed key also names the item's group.
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in ("source", "pk", "passage"):
        builder.add_unsigned_field(name, fast=True)
    builder.add_unsigned_field("group", indexed=True)
    for name in ("stems", "title_stems", "words", "title_words"):
        builder.add_text_field(name, tokenizer_name="whitespace")
    builder.add_bytes_field("opening", stored=True)  # The first stems, for feedback.
    return builder.build()


SCHEMA = _schema()


def folder() -> Path:
    return conf.data_folder() / "search" / f"{FORMAT}-{terms.language()}"


def is_complete() -> bool:
    """Whether every item has been read at least once."""
    return (folder() / "complete").exists()


def mark_complete() -> None:
    _opened()
    (folder() / "complete").touch()
    for other in folder().parent.iterdir():
        if other.is_dir() and other != folder():
            shutil.rmtree(other, ignore_errors=True)


def searcher() -> tantivy.Searcher:
    """Return a view of the index as of the last commit by any process."""
    index = _opened()
    return _searcher(index, (folder() / "meta.json").read_bytes())


@contextmanager
def writing(seconds: float = -1) -> Iterator[tantivy.IndexWriter]:
    """Give one process at a time a writer, and commit. Raise `filelock.Timeout` after waiting so many `seconds`."""
    index = _opened()
    with FileLock(folder().parent / "writer.lock", timeout=seconds):
        writer = index.writer(WRITER_MEMORY, num_threads=1)
        try:
            yield writer
            writer.commit()
        finally:
            writer.wait_merging_threads()  # This also lets go of tantivy's own lock.


def _opened() -> tantivy.Index:
    path = folder()
    if not (path / "meta.json").exists():
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / "creation.lock"):
            tantivy.Index(SCHEMA, str(path)).config_reader("manual")
        _index.cache_clear()
    return _index(path)


@lru_cache(maxsize=1)
def _index(path: Path) -> tantivy.Index:
    index = tantivy.Index.open(str(path))
    index.config_reader("manual")
    return index


@lru_cache(maxsize=1)
def _searcher(index: tantivy.Index, commit: bytes) -> tantivy.Searcher:
    index.reload()
    return index.searcher()
