from django.urls import path

from wiki.home import (
    bookmarks,
    directory_views,
    group_views,
    personal_views,
    profile_views,
    sitemap,
    staging_views,
    trash_views,
    views,
)
from wiki.pages.urls import GROUP, PAGE

urlpatterns = [
    path("g/<str:slug>/stage/", staging_views.stage, name="stage"),
    path("staged/<slug:token>/", staging_views.show, name="staged"),
    path("", views.home, name="home"),
    path(GROUP, group_views.home, name="group"),
    path(GROUP + "threads/", group_views.threads, name="group_threads"),
    path("groups/", directory_views.directory, name="groups"),
    path("sitemap.xml", sitemap.index, name="sitemap"),
    path("sitemap-<slug:kind>-<int:number>.xml", sitemap.part, name="sitemap_part"),
    path("profile/", profile_views.edit, name="profile_edit"),
    path("u/<path:username>/picture", profile_views.picture, name="profile_picture"),
    path("u/<path:username>/", profile_views.show, name="profile"),
    path("bookmarks/", bookmarks.show, name="bookmarks"),
    path("bookmarks/<slug:kind>/<int:pk>/", bookmarks.change, name="bookmark"),
    path("your-data/", personal_views.your_data, name="your_data"),
    path(PAGE + "delete/", trash_views.trash_page, name="page_trash"),
    path(GROUP + "trash/", trash_views.show, name="trash"),
    path(GROUP + "trash/empty/", trash_views.empty, name="trash_empty"),
    path(GROUP + "trash/pages/<int:pk>/", trash_views.settle_page, name="trashed_page"),
    path(GROUP + "trash/files/<int:pk>/", trash_views.settle_resource, name="trashed_resource"),
]
