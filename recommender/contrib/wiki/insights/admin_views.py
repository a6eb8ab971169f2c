from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from recommender.contrib.wiki.insights.models import Appraisal
from recommender.experiments import actions, results, statistics
from recommender.experiments.models import METHOD_NAMES, Experiment
from recommender.models import Build
from wiki.accounts.access import admin_required
from wiki.core.forms import Form
from wiki.core.http import errors_to, form_for
from wiki.core.types import SignedInRequest

KIND_NAMES = {"thread": _("Threads"), "page": _("Pages"), "resource": _("Files"), "group": _("Groups")}
METHOD_NOTES = {
    "blend": _("all signals, weighed for this site"),
    "popular": _("what most people opened"),
    "minhash": _("items with the same readers"),
    "hash2vec": _("items with related words"),
    "tfidf": _("items with the same words"),
}
SIGNAL_NOTES = {
    "similar": _("Related words"),
    "terms": _("The same words"),
    "elsewhere": _("Related words in other kinds of item"),
    "paper": _("Related words"),
    "structure": _("Links, parents and tags"),
    "next": _("Viewed next"),
    "together": _("Viewed by the same people"),
    "taste": _("Shared taste"),
    "sitting": _("Viewed in one sitting"),
    "peers": _("What peers have turned to"),
    "minhash": _("The same members"),
    "popular": _("Much viewed"),
    "trending": _("Active now"),
    "fresh": _("New"),
    "era": _("From the same time"),
    "group": _("In the member's groups"),
    "author": _("The same author"),
    "episode": _("The next episode"),
    "visited": _("Read but not joined"),
}
FEWEST_LISTS = 30
MOST_METHODS = 3


class ExperimentForm(Form):
    methods = forms.MultipleChoiceField(
        label=_("Methods"),
        choices={key: format_lazy("{}: {}", name, METHOD_NOTES[key]) for key, name in METHOD_NAMES.items()},
        initial=["blend", "popular"],
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Two or three. Each needs its own model in memory."),
    )
    days = forms.IntegerField(label=_("Days to run"), min_value=1, max_value=180, initial=14)

    def clean_methods(self) -> list[str]:
        methods = list(dict.fromkeys(self.cleaned_data["methods"]))
        if not 2 <= len(methods) <= MOST_METHODS:
            raise forms.ValidationError(_("Choose two or three methods."))
        return methods


@require_safe
@admin_required
def record(request: SignedInRequest) -> HttpResponse:
    """Template `recommender_wiki/record.html`, with `kinds`: each one's name, appraisal and weights."""
    build, appraisals = Build.objects.current(), Appraisal.objects.in_bulk()
    kinds = [
        (KIND_NAMES.get(kind, kind), appraisals.get(kind), _in_words(weights))
        for kind, weights in (build.weights if build else {}).items()
    ]
    return render(request, "recommender_wiki/record.html", {"kinds": kinds, "fewest": FEWEST_LISTS})


def _in_words(weights: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    return {
        str(SIGNAL_NOTES.get(signal, signal)): {name.replace("_", " "): weight for name, weight in measures.items()}
        for signal, measures in weights.items()
    }


@admin_required
def experiments(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    """Template `recommender_wiki/experiments.html`: one experiment, by default the latest, and a form for the next."""
    form, everything = form_for(request, ExperimentForm), Experiment.objects.order_by("-pk")
    if form.is_valid():
        with errors_to(form):
            actions.start(**form.cleaned_data)
            return redirect("recommender_wiki:experiments")
    shown = everything.first() if pk is None else get_object_or_404(everything, pk=pk)
    context = {"form": form, "experiments": everything[:20], "busy": everything.unfinished().exists()}
    return render(request, "recommender_wiki/experiments.html", context | (_outcome(shown) if shown else {}))


@require_POST
@admin_required
def stop(request: SignedInRequest) -> HttpResponse:
    actions.stop()
    return redirect("recommender_wiki:experiments")


def _outcome(experiment: Experiment) -> dict[str, Any]:
    arms = results.arms(experiment)
    winner = statistics.winner(arms, final=experiment.ran_its_course)
    return {
        "experiment": experiment,
        "arms": [(METHOD_NAMES[arm.method], arm) for arm in arms],
        "scale": max(arm.interval[1] for arm in arms),
        "winner": winner and METHOD_NAMES[winner.method],
        "too_few": min(arm.members for arm in arms) < statistics.FEWEST_MEMBERS,
        "fewest": statistics.FEWEST_MEMBERS,
    }
