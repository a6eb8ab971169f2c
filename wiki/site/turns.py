"""Keeps slow clients from holding up the site.

Every request has a thread of its own, but Django runs for only a few at once. A request's turn comes with a database
connection, and it gives both back whenever it waits for its client: while its body arrives, and while its response
is sent. A paused video therefore holds one sleeping thread, and nothing that a page needs.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Semaphore
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DEFAULT_DB_ALIAS, connection, connections

TURNS = 4  # In each process. More would only contend for the interpreter's lock.


class Turns:
    """Wraps a WSGI application. A streamed response that reads the database opens a connection of its own."""

    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.free = Semaphore(TURNS)
        self.spare = deque(connections.create_connection(DEFAULT_DB_ALIAS) for _ in range(TURNS))
        for database in self.spare:
            database.inc_thread_sharing()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = Body(environ["wsgi.input"], self)
        self._take()
        try:
            return self.application(environ, start_response)
        finally:
            self._give_back()

    @contextmanager
    def standing_aside(self) -> Iterator[None]:
        if connection.in_atomic_block:  # The transaction belongs to this connection.
            yield
            return
        self._give_back()
        try:
            yield
        finally:
            self._take()

    def _take(self) -> None:
        self.free.acquire()
        connections[DEFAULT_DB_ALIAS] = self.spare.pop()  # The one used last, so a quiet site opens only one.

    def _give_back(self) -> None:
        self.spare.append(connections[DEFAULT_DB_ALIAS])
        del connections[DEFAULT_DB_ALIAS]
        self.free.release()


class Body:
    """A request's body, which is read out of turn."""

    def __init__(self, stream: IO[bytes], turns: Turns) -> None:
        self.stream, self.turns = stream, turns

    def read(self, size: int = -1) -> bytes:
        with self.turns.standing_aside():
            return self.stream.read(size)

    def readline(self, size: int = -1) -> bytes:
        with self.turns.standing_aside():
            return self.stream.readline(size)
