import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from wiki import markup
from wiki.markup.sheets import decode
from wiki.pages.models import LONGEST_PAGE


class Command(BaseCommand):
    help = "Turn standard input into HTML. It needs no database, so no link is red and no file is found."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=markup.DIALECTS, default="markdown")

    def handle(self, *args: Any, **options: Any) -> None:
        text = decode(sys.stdin.buffer.read(4 * LONGEST_PAGE + 4))
        if len(text.replace("\r\n", "\n")) > LONGEST_PAGE:
            raise CommandError(f"A page holds at most {LONGEST_PAGE} characters.")
        self.stdout.write(markup.render(text, format=options["format"], contents=True))
