from django.urls import path

from wiki.pages.urls import PAGE
from wiki.resources import views

urlpatterns = [
    path(PAGE + "files/", views.files, name="files"),
    path(PAGE + "files/upload/", views.upload, name="upload"),
    path(PAGE + "files/new-folder/", views.create_folder, name="folder_create"),
    path("r/<int:pk>/", views.show, name="resource"),
    path("r/<int:pk>/file/", views.content, name="resource_file"),
    path("r/<int:pk>/picture/", views.picture, name="resource_picture"),
    path("r/<int:pk>/describe/", views.describe, name="resource_describe"),
]
