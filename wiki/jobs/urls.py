from django.urls import path

from wiki.jobs import views

urlpatterns = [
    path("health", views.health, name="health"),
    path("admin/jobs/", views.overview, name="jobs"),
    path("admin/jobs/<slug:name>/run/", views.run_now, name="run_job"),
]
