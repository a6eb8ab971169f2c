from django.urls import path

from wiki.search import views

urlpatterns = [
    path("search/", views.search, name="search"),
    path("search/suggestions/", views.suggestions, name="search_suggestions"),
    path("search/similar/", views.similar, name="search_similar"),
]
