"""A media list whose look-ups go to a loopback catalogue."""

import io

from django.core.files.base import ContentFile
from django.core.management import call_command
from PIL import Image

from media_jobs.descriptions.actions import switch_lookups
from media_jobs.models import Source
from wiki.models import Resource
from wiki.pages.actions import create_page
from wiki.resources.actions import ensure_folders, upload

WORKS = [("Metropolitan", 1990), ("Metropolis", 1927), ("Galactica", 1978), ("Galactica", 2003)]


def catalogue(stand_in):
    """Serves the works, and returns the source that reads them."""
    poster = io.BytesIO()
    Image.new("RGB", (20, 30), "teal").save(poster, "PNG")
    stand_in.answer("/poster.png", poster.getvalue())
    results = (f'<li><img src="/poster.png"><a href="/{year}">{title}</a><time>{year}</time>' for title, year in WORKS)
    stand_in.answer("/find", "".join(results))
    for title, year in WORKS:
        stand_in.answer(f"/{year}", f"<h1>{title}</h1><p>The story of {year}.</p>")
    return {
        "name": "Films",
        "url": f"{stand_in.url}/find?q=",
        "path_terms": "video",
        "item_xpath": "//li",
        "title_xpath": "//a",
        "url_xpath": "//a",
        "year_xpath": "//time",
        "poster_xpath": "//img",
        "info_xpaths": "Plot | //p",
        "licence": "CC0",
        "delay_seconds": 0,
        "allow_private_address": True,
    }


class Library:
    def __init__(self, cast, stand_in):
        self.owner, self.source = cast.owner, Source.objects.create(**catalogue(stand_in))
        self.page = create_page(cast.owner, cast.group, title="Videos", kind="media_list")
        switch_lookups(cast.owner, self.page, on=True)

    def add(self, path, content=b"reel"):
        folder, _slash, name = path.rpartition("/")
        return upload(self.owner, self.page, self.folder(folder), ContentFile(content, name))

    def folder(self, path):
        return ensure_folders(self.owner, self.page, path)


def after_job(resource):
    call_command("update_descriptions")
    resource = Resource.objects.get(pk=resource.pk)
    return resource.lookup.state, resource.description
