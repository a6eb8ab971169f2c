import logging
import multiprocessing
import socket
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.urls import reverse

from wiki.accounts.actions import invite_first_admin
from wiki.core.http import absolute_url
from wiki.site import processes
from wiki.site.supervisor import supervise

ROLES = ("web", "workers", "beat")


class Command(BaseCommand):
    help = "Migrate, then run the web server, the workers and beat until stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: loopback only)")
        parser.add_argument("--web-workers", type=int, default=2)
        parser.add_argument("--only", nargs="+", choices=ROLES, default=ROLES, help="for a site on several machines")

    def handle(self, *args: Any, host: str, port: int, web_workers: int, only: Sequence[str], **options: Any) -> None:
        children = dict(processes.WORKERS) if "workers" in only else {}
        if "web" in only:
            listener = _listen(host, port)
            port = listener.getsockname()[1]
            children["web"] = partial(processes.web, listener, web_workers)
        settings.WAYPOST_URL = settings.WAYPOST_URL or f"http://127.0.0.1:{port}"
        logging.getLogger("jobrunner").setLevel(logging.INFO)
        if "beat" in only:  # A site has one beat, so only one machine migrates.
            _migrate()
            children |= self.prepare() | {"beat": processes.beat}
        self.stdout.write(f"Waypost is at {absolute_url('/')} with its data in {settings.WAYPOST_DATA}")
        self.stdout.write(f"Running {', '.join(only)}" + (f"; listening on {host}:{port}" if "web" in only else ""))
        self.stdout.flush()
        processes.load_shared_code()
        supervise(children)

    def prepare(self) -> dict[str, Callable[[], None]]:
        """Ready the migrated site, and return any further processes that it needs."""
        if token := invite_first_admin():
            link = absolute_url(reverse("invitation", args=[token]))
            self.stdout.write(f"Create the first admin with this one-time link: {link}")
        return {}


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another with --port.") from error


def _migrate() -> None:
    """Migrate in a process of its own, which gives back the memory that migrating takes."""
    process = multiprocessing.get_context("fork").Process(
        target=call_command, args=["migrate"], kwargs={"verbosity": 0}
    )
    connections.close_all()
    process.start()
    process.join()
    if process.exitcode:
        raise CommandError("The database could not be migrated.")
