"""Turns at a host, shared by every process through a locked file in the data folder."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from media_jobs.outbound import FetchError
from wiki.core import conf

LONGEST_WAIT = 10  # Beyond the delay. A host that wants more rest than this is left for a later run.


@contextmanager
def turn_at(url: str, delay: float, patience: float = LONGEST_WAIT) -> Iterator[None]:
    """Wait out the host's delay and any `Retry-After`. With a delay, requests also go one at a time."""
    path = conf.data_folder() / "outbound" / "hosts" / sha256(urlsplit(url).netloc.encode()).hexdigest()[:32]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+") as file:
        fcntl.flock(file, fcntl.LOCK_EX if delay else fcntl.LOCK_SH)
        file.seek(0)
        wait = float((file.read().split() or ["0"])[-1]) - time.time()
        if wait > delay + patience:
            raise FetchError(_("The site has asked for a pause."))
        time.sleep(max(wait, 0))
        rest = delay
        try:
            yield
        except FetchError as error:
            rest = max(delay, error.retry_after)
            raise
        finally:
            if rest:
                file.truncate(0)
                print(time.time() + rest, file=file)
