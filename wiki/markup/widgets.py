from typing import Any

import django_prose_editor
from django import forms
from django.utils.http import urlencode

from wiki.core.addresses import address
from wiki.markup import tools


class Editor(forms.Textarea):
    """A text area with a toolbar; after `place`, also a visual editor, a preview, link completion and a draft.

    Pasted and dropped files go to the page if there is one, and otherwise wait for the form, if it is a `StagingForm`.
    Other apps add to the toolbar through the slot "editor_tools".
    """

    template_name = "wiki/editor.html"
    links: dict[str, str] = {}

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"class": "source", "dir": "auto", "rows": 8} | (attrs or {}))

    def place(self, user: Any, group: Any, page: Any = None, parent: Any = None) -> None:
        """Say who is writing, and where. Call it on a form's own copy: `form.fields["text"].widget`."""
        where = urlencode({"page": page.slug} if page else {"parent": parent.pk} if parent else {})
        self.links = {
            "writer": str(user.pk),
            "page": str(page.pk) if page else "",
            "titles": f"{address('wiki:page_titles', group.slug)}?{where}",
            "preview": f"{address('wiki:preview', group.slug)}?{where}",
            "document": f"{address('wiki:editor_document', group.slug)}?{where}",
            "library": address("wiki:editor_library", django_prose_editor.version),
            "presence": address("wiki:page_presence", group.slug, page.slug) if page else "",
            "stage": address("wiki:stage", group.slug),
            "upload": address("wiki:upload_one", group.slug, page.slug) if page else "",
        }

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"links": self.links, "bar": tools.BAR, "menu": tools.MENU}
