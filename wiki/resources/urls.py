from django.urls import path

from wiki.pages.urls import PAGE
from wiki.resources import folder_views, views
from wiki.resources.playback import views as playback

urlpatterns = [
    path(PAGE + "files/", folder_views.files, name="files"),
    path(PAGE + "files/upload/", folder_views.upload, name="upload"),
    path(PAGE + "files/upload-one/", folder_views.upload_one, name="upload_one"),
    path(PAGE + "files/new-folder/", folder_views.create_folder, name="folder_create"),
    path(PAGE + "files/new-text/", folder_views.create_text, name="text_create"),
    path(PAGE + "files/organise/", folder_views.organise, name="organise"),
    path(PAGE + "files/server-folder/", folder_views.mount, name="mount"),
    path("r/<int:pk>/", views.show, name="resource"),
    path("r/<int:pk>/file/", views.content, name="resource_file"),
    path("r/<int:pk>/picture/", views.picture, name="resource_picture"),
    path("r/<int:pk>/subtitles/", views.track, name="subtitles"),
    path("r/<int:pk>/progress/", views.keep_place, name="resource_progress"),
    path("r/<int:pk>/stream/", playback.piece, name="resource_stream"),
    path("r/<int:pk>/describe/", views.describe, name="resource_describe"),
    path("r/<int:pk>/edit/", views.edit_text, name="text_edit"),
]
