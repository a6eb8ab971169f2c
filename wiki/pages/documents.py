"""Making a page from a Word document."""

from pathlib import PurePath

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.files import File as Content
from django.core.files.base import ContentFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from wiki.core.decoding import Undecodable, in_child
from wiki.core.http import errors_as_messages, errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level
from wiki.markup import word
from wiki.pages import actions, attached
from wiki.pages.access import page_named_by
from wiki.pages.forms import DocumentForm

LARGEST_DOCUMENT = 50 * 1024**2


@login_required
def create(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.EDIT)
    parent, form = page_named_by(request, "parent", group), form_for(request, DocumentForm)
    if form.is_valid():
        with errors_to(form):
            content = form.cleaned_data["document"]
            document = _read(content)
            title = form.cleaned_data["title"] or PurePath(content.name).stem[:200]
            page = actions.create_page(request.user, group, title=title, text=document.text, parent=parent)
            for name, picture in document.pictures.items():
                with errors_as_messages(request):
                    attached.keeper.attach(request.user, page, ContentFile(picture, name))
            messages.success(request, _("This page was made from “%(name)s”.") % {"name": content.name})
            return redirect(page)
    context = {"group": group, "standing": standing_in(request.user, group), "form": form}
    return render(request, "wiki/pages/from_document.html", context)


def _read(content: Content) -> word.Document:
    if content.size > LARGEST_DOCUMENT:
        raise ValidationError(_("A document may take up %(limit)s.") % {"limit": filesizeformat(LARGEST_DOCUMENT)})
    try:
        return in_child(word.read, content.read())
    except Undecodable:
        raise ValidationError(_("That could not be read. Save it from Word as .docx, without a password.")) from None
