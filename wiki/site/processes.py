"""The processes of a site: web, a worker for each queue, and beat."""

import socket
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from gunicorn.app.base import BaseApplication

from wiki.site.celery import app


class Web(BaseApplication):
    def __init__(self, listener: socket.socket, workers: int) -> None:
        self.listener, self.workers = listener, workers
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self.listener.fileno()}",
            "workers": self.workers,
            "threads": 4,
            "preload_app": True,
            "graceful_timeout": 5,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from wiki.site.wsgi import application

        return application


def worker(queue: str, *options: str) -> None:
    warnings.simplefilter("ignore", SecurityWarning)  # It warns of pickle under root; messages here are JSON.
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--queues={queue}", f"--hostname={queue}@%h", *quiet, *options])


def beat() -> None:
    app.send_task(settings.CELERY_BEAT_SCHEDULE["waypost"]["task"])  # Beat itself first waits one interval.
    app.start(["--quiet", "beat"])


def site_processes(listener: socket.socket, web_workers: int) -> dict[str, Callable[[], None]]:
    return {
        "web": lambda: Web(listener, web_workers).run(),
        "quick worker": partial(worker, "quick", "--concurrency=1"),
        # A process for each task, so that a rebuild gives its memory back.
        "heavy worker": partial(worker, "heavy", "--concurrency=2", "--max-tasks-per-child=1"),
        "beat": beat,
    }
