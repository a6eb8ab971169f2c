"""Where an app that knows works, and not only files, takes over from the plain file views."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from wiki.pages.models import Page
from wiki.resources.models import Resource

# Append a function that gives the context of a media list's front page, with its template as `front_template`. If it
# gives nothing, the top folder is shown.
fronts: list[Callable[[HttpRequest, Page], dict[str, Any]]] = []
# Append a function that adds to the context of a file's page. It may replace `previous` and `following`, and set
# `heading`, and `plays_on` if the following file is to start by itself.
surroundings: list[Callable[[HttpRequest, Resource], dict[str, Any]]] = []
