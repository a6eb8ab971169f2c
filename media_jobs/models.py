from media_jobs.descriptions.models import Lookup, LookupSwitch
from media_jobs.feeds.models import Entry, Feed
from media_jobs.library.models import FileFacts, Label, LibraryChange, Part, Shelf, Work
from media_jobs.sources.models import Source

__all__ = [
    "Entry",
    "Feed",
    "FileFacts",
    "Label",
    "LibraryChange",
    "Lookup",
    "LookupSwitch",
    "Part",
    "Shelf",
    "Source",
    "Work",
]
