from media_jobs.descriptions.models import Lookup, LookupSwitch
from media_jobs.sources.models import Source

__all__ = ["Lookup", "LookupSwitch", "Source"]
