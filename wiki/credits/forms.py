import uuid

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from wiki.core.forms import Form
from wiki.credits import ads, conf, keywords
from wiki.credits.models import LONGEST_KEY

MOST_CREDITS = 10_000_000


class OnceForm(Form):
    """Carries a key of its own, so that sending it twice does the thing once."""

    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)


class FilledOnceForm(OnceForm):
    """Back brings a form's key back, so its answers are part of the key: other answers are another thing to do."""

    def clean(self) -> None:
        if key := self.cleaned_data.get("key"):
            self.cleaned_data["key"] = uuid.uuid5(key, repr(self.cleaned_data))


class BuyForm(OnceForm):
    credits = forms.TypedChoiceField(coerce=int, choices=[(size, size) for size in conf.BUNDLES])


class RedeemForm(FilledOnceForm):
    credits = forms.IntegerField(
        label=_("Credits to redeem"), min_value=conf.SMALLEST_REDEMPTION, max_value=MOST_CREDITS
    )


class AdForm(FilledOnceForm):
    name = forms.CharField(label=_("Headline"), max_length=25)
    text = forms.CharField(label=_("Text"), max_length=35)
    url = forms.CharField(label=_("Link"), max_length=1000, validators=[URLValidator(["http", "https"])])
    keywords = forms.CharField(label=_("Keywords"), max_length=1000, help_text=_("With commas between them."))
    days = forms.TypedChoiceField(label=_("Days, from today"), coerce=int, choices=[(n, n) for n in ads.DURATIONS])
    budget = forms.IntegerField(
        label=_("Bid, in credits"),
        min_value=1,
        max_value=MOST_CREDITS,
        required=False,
        help_text=_("Leave it empty to see the minimum. A higher bid is shown more often."),
    )

    def clean_keywords(self) -> list[str]:
        typed = keywords.split(self.cleaned_data["keywords"])
        too_long = any(len(one) > ads.LONGEST_KEYWORD or len(keywords.key_of(one)) > LONGEST_KEY for one in typed)
        if too_long or not 0 < len(typed) <= ads.MOST_KEYWORDS:
            limits = {"count": ads.MOST_KEYWORDS, "length": ads.LONGEST_KEYWORD}
            raise forms.ValidationError(_("Give 1 to %(count)s keywords, each of up to %(length)s letters.") % limits)
        for keyword in typed:
            if not keywords.is_matchable(keyword):
                message = _("“%(keyword)s” cannot be a keyword. Use words and numbers, without symbols.")
                raise forms.ValidationError(message, params={"keyword": keyword})
        return typed

    def clean_budget(self) -> int:
        return self.cleaned_data["budget"] or 0
