import os
import socket
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from wiki.site.management.commands import serve
from wiki.site.sample import catalogue, loader

MARK = "WAYPOST_IS_DEMO"
REAL_SITE_VARIABLES = ("DATABASE_URL", "BROKER_URL", "EMAIL_URL", "WAYPOST_", "STRIPE_")


class Command(serve.Command):
    help = "Run a sample site on loopback, in a data folder of its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        if MARK not in os.environ:  # Start again, with settings that cannot reach a real site's data.
            kept = {name: value for name, value in os.environ.items() if not name.startswith(REAL_SITE_VARIABLES)}
            kept["WAYPOST_OFFLINE"] = str(settings.WAYPOST_OFFLINE)
            environment = kept | {MARK: "1", "WAYPOST_DATA": str(settings.WAYPOST_DATA / "demo")}
            command = [sys.executable, "-m", "wiki.site", "demo", "--port", str(options["port"])]
            os.execve(sys.executable, command, environment)
        super().handle(host="127.0.0.1", port=options["port"], web_workers=2, only=serve.ROLES)

    def prepare(self) -> dict[str, Callable[[], None]]:
        listener = socket.create_server(("127.0.0.1", 0))
        password = loader.load(f"http://127.0.0.1:{listener.getsockname()[1]}")
        self.stdout.write(f"This is a sample site. Sign in as {loader.ADMIN} with the password {password}")
        return {"sample catalogue": partial(catalogue.serve, listener)}
