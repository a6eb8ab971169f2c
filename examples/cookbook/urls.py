from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import include, path

from recommender.history import log_view
from recommender.registry import kinds


def recipe(request: HttpRequest, pk: UUID) -> HttpResponse:
    recipe = get_object_or_404(kinds["recipe"].visible_to(request.user), pk=pk)
    log_view(request.user, recipe)
    return render(request, "recipe.html", {"recipe": recipe})


urlpatterns = [path("recipes/<uuid:pk>/", recipe), path("picks/", include("recommender.urls"))]
