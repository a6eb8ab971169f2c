from django.urls import include, path

from recommender.contrib.wiki.discover.outlook import outlook
from recommender.contrib.wiki.discover.views import discover
from recommender.contrib.wiki.insights import admin_views, group_views

pages = [
    path("g/<str:slug>/outlook/", outlook, name="outlook"),
    path("discover/", discover, name="discover"),
    path("g/<str:slug>/insights/", group_views.insights, name="insights"),
    path("admin/recommender/", admin_views.record, name="record"),
    path("admin/experiments/", admin_views.experiments, name="experiments"),
    path("admin/experiments/<int:pk>/", admin_views.experiments, name="experiment"),
    path("admin/experiments/stop/", admin_views.stop, name="experiment_stop"),
]
urlpatterns = [path("", include("recommender.urls")), path("", include((pages, "recommender_wiki")))]
