"""The picture of a person or a group: a small square, made afresh so that it carries none of the upload's metadata."""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from django import forms
from django.core.files import File
from django.db import models, transaction
from django.http import Http404, HttpRequest, HttpResponseBase
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext_lazy as _

from wiki.core import conf, images
from wiki.core.decoding import Undecodable, in_child
from wiki.core.delivery import send_file
from wiki.core.files import SERVED, write_atomically
from wiki.core.forms import Form

LARGEST_UPLOAD = 50 * 1024**2
KEPT_BY_BROWSERS = "private, max-age=604800"  # A new picture has a new address.


class Pictured(models.Model):
    picture = models.PositiveBigIntegerField(default=0, db_default=0)  # The file's checksum, or 0 for none.

    picture_folder: ClassVar[str]

    class Meta:
        abstract = True

    @property
    def picture_file(self) -> Path:
        return conf.data_folder() / "pictures" / self.picture_folder / f"{self.pk}.webp"

    def set_picture(self, webp: bytes | None) -> None:
        """Store a picture that `images.square` made, or with None remove it."""
        if webp is None:
            forget_picture(self)
        else:
            write_atomically(self.picture_file, [webp], mode=SERVED)
        self.picture = 0 if webp is None else zlib.crc32(webp) or 1
        self.save(update_fields=["picture"])


def forget_picture(instance: Pictured, **kwargs: Any) -> None:
    transaction.on_commit(partial(instance.picture_file.unlink, missing_ok=True))


def send_picture(request: HttpRequest, owner: Pictured) -> HttpResponseBase:
    """The caller has checked access."""
    if not owner.picture:
        raise Http404
    response = send_file(request, owner.picture_file, "picture.webp", "image/webp")
    response["Cache-Control"] = KEPT_BY_BROWSERS
    return response


def decoded(make: Callable[[bytes], bytes], upload: File) -> bytes:
    """Return what a function of `images` makes of the upload. Raises ValidationError if the upload is not a picture."""
    if upload.size > LARGEST_UPLOAD:
        raise forms.ValidationError(_("A picture may be up to %(size)s.") % {"size": filesizeformat(LARGEST_UPLOAD)})
    try:
        return in_child(make, upload.read())
    except Undecodable:
        raise forms.ValidationError(_("That is not a picture that can be shown.")) from None


class PictureForm(Form):
    picture = forms.FileField(
        label=_("Picture"),
        required=False,
        help_text=_("It is cropped to a square."),
        widget=forms.FileInput({"accept": "image/*"}),
    )
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    def __init__(self, *args: Any, owner: Pictured, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.pop("picture", None)  # The model's field of that name is a checksum.
        if not owner.picture:
            del self.fields["remove_picture"]

    def clean_picture(self) -> bytes | None:
        upload = self.cleaned_data["picture"]
        return decoded(images.square, upload) if upload else None

    def save_picture(self, owner: Pictured) -> None:
        if self.cleaned_data["picture"] or self.cleaned_data.get("remove_picture"):
            owner.set_picture(self.cleaned_data["picture"])
