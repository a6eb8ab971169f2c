from media_jobs.descriptions.models import Lookup, LookupSwitch
from media_jobs.feeds.models import Entry, Feed
from media_jobs.sources.models import Source

__all__ = ["Entry", "Feed", "Lookup", "LookupSwitch", "Source"]
