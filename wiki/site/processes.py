"""The processes of a site: web, workers for each queue, and beat."""

import itertools
import math
import os
import resource
import socket
import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import task_postrun
from celery.worker import state
from django.conf import settings
from django.db import connections
from django.urls import reverse
from gunicorn.app.base import BaseApplication

from wiki.site.celery import app
from wiki.site.turns import Turns

MOST_CLIENTS = 2000  # For each web process. Threads are started only as they are needed.
SILENT_CLIENT_MILLISECONDS = 30 * 60 * 1000  # A player that was paused for longer asks again for the range it needs.


class Web(BaseApplication):
    def __init__(self, listener: socket.socket, workers: int) -> None:
        self.listener, self.workers = listener, workers
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self.listener.fileno()}",
            "workers": self.workers,
            "threads": MOST_CLIENTS,
            "worker_connections": 2 * MOST_CLIENTS,  # The rest may be kept alive between requests.
            "post_request": lambda worker, request, environ, response: connections.close_all(),
            "preload_app": True,
            "graceful_timeout": 5,
            "keepalive": 75,  # At gunicorn's 2 s, a reader's next request can meet a connection as it closes.
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from wiki.site.wsgi import application

        return Turns(application)


def worker(queue: str, most_tasks: float = math.inf) -> None:
    """One process that ends after so many tasks, to give its memory back.

    It has no pool: with the folder broker, a pool's child that is killed while idle leaves a lock held for ever.
    """
    done = itertools.count(1)

    @task_postrun.connect(weak=False)
    def retire(**kwargs: Any) -> None:
        if next(done) >= most_tasks:
            state.should_stop = os.EX_OK

    os.nice(4 if queue == "heavy" else 0)  # Pages come first.
    warnings.simplefilter("ignore", SecurityWarning)  # It warns of pickle under root; messages here are JSON.
    alone = ["--pool=solo", "--concurrency=1", "--prefetch-multiplier=1"]
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--queues={queue}", f"--hostname={queue}@%h", *alone, *quiet])


def beat() -> None:
    app.send_task(settings.CELERY_BEAT_SCHEDULE["waypost"]["task"])  # Beat itself first waits one interval.
    app.start(["--quiet", "beat"])


def load_shared_code() -> None:
    """What is imported before the processes fork is in memory once."""
    for module in ("wiki.site.wsgi", "gunicorn.workers.gthread", "celery.apps.beat", "celery.apps.worker"):
        import_module(module)
    for module in ("celery.bin.celery", "celery.concurrency.solo", "celery.worker.consumer"):
        import_module(module)
    app.loader.import_default_modules()
    reverse("wiki:home")


def web(listener: socket.socket, workers: int) -> None:
    _soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # A viewer takes a socket and a file.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENT_CLIENT_MILLISECONDS)
    Web(listener, workers).run()


WORKERS: dict[str, Callable[[], None]] = {
    # It is replaced about every ten minutes, so that a site that has gone quiet holds no model in memory.
    "quick worker": partial(worker, "quick", 150),
    "heavy worker 1": partial(worker, "heavy", 1),
    "heavy worker 2": partial(worker, "heavy", 1),
}
