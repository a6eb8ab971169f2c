import re
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from wiki.core.addresses import address
from wiki.core.durations import in_words
from wiki.core.forms import Form, ModelForm, ShownField, WriterForm
from wiki.core.types import Reader, User
from wiki.groups.models import Group, Level
from wiki.markup.widgets import Editor
from wiki.pages.staging_forms import StagingForm
from wiki.threads.models import LONGEST_POST, Post, Report, Thread

THREAD_ADDRESS = re.compile(r"(?:^|/t/)([0-9]{1,18})(?:/|$)")


class TextForm(WriterForm):
    text = forms.CharField(label=_("Your post"), max_length=LONGEST_POST, widget=Editor({"rows": 6, "class": ""}))

    field_order = ["title", "text", "files", "tags"]

    def __init__(self, *args: Any, user: Reader, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, user=user, **kwargs)
        self.fields["text"].widget.place(user, group)
        self.fields["text"].widget.links["people"] = address("wiki:mentionable", group.slug)


class TitledTextForm(TextForm):
    title = forms.CharField(label=_("Title"), max_length=300)
    tags = forms.CharField(label=_("Tags"), required=False, max_length=1000, help_text=_("With commas between them."))

    def clean_tags(self) -> list[str]:
        return [self.cleaned_data["tags"]]


class EditForm(TextForm):
    remove = forms.TypedMultipleChoiceField(
        label=_("Remove attachments"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    shown = ShownField()

    def __init__(self, *args: Any, post: Post, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if files := list(post.attachments.order_by("pk").values_list("pk", "name")):
            cast(forms.ChoiceField, self.fields["remove"]).choices = files
        else:
            del self.fields["remove"]


class TitledEditForm(TitledTextForm, EditForm):
    pass


class CommentForm(TextForm, StagingForm):
    def __init__(self, *args: Any, user: Reader, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, user=user, group=group, **kwargs)
        if group.post_lifetime:
            lifetime = in_words(group.post_lifetime)
            self.fields["text"].help_text = _("In this group, a post is deleted after %(time)s.") % {"time": lifetime}


class ThreadForm(TitledTextForm, CommentForm):
    pass


class ReportForm(ModelForm):
    class Meta:
        model = Report
        fields = ["reason"]


class MoveForm(Form):
    group = forms.ModelChoiceField(
        Group.objects.none(),
        label=_("Move to"),
        empty_label=_("Choose a group"),
        help_text=_("Links to the thread keep working. Its own [[links]] will lead to that group's pages."),
    )
    shown = ShownField()

    def __init__(self, *args: Any, user: User, thread: Thread, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        open_to_them = Group.objects.joined_by(user).filter(member_level__gte=Level.POST)
        groups = (open_to_them | Group.objects.moderated_by(user)).exclude(pk=thread.group_id)
        cast(forms.ModelChoiceField, self.fields["group"]).queryset = groups.order_by("name")


class MergeForm(WriterForm):
    into = forms.CharField(
        label=_("Address of the thread to merge this one into"),
        max_length=500,
        help_text=_("These posts go after that thread's own, and links to them follow. It cannot be undone."),
    )
    shown = ShownField()

    def clean_into(self) -> Thread:
        named = THREAD_ADDRESS.search(self.cleaned_data["into"])
        if named and (thread := Thread.objects.visible_to(self.user).filter(pk=named[1]).first()):
            return thread
        raise forms.ValidationError(_("No thread that you can read has that address."))
