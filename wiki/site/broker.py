"""A Celery broker that is a folder, for sites with no Redis.

Kombu's filesystem transport lets a worker read a message before it is fully written.
Here a message appears by rename, and is claimed by the one worker whose unlink succeeds.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils import json

from wiki.core.files import write_atomically


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        return Path(self.connection.client.transport_options["folder"], queue)

    def _messages(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.json"))

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        path = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.json"
        write_atomically(path, [json.dumps(message).encode()], durable=False)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            try:
                content = path.read_bytes()
                path.unlink()
                return json.loads(content)
            except (FileNotFoundError, ValueError):  # Taken by another worker, or cut short by a power failure.
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.25
