from django.urls import path

from wiki.transfer import import_views, views

urlpatterns = [
    path("g/<str:slug>/export/", views.export, name="group_export"),
    path("imports/", import_views.upload, name="import_upload"),
    path("imports/<int:pk>/", import_views.progress, name="import"),
    path("admin/imported-authors/", import_views.authors, name="imported_authors"),
]
