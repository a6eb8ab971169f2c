from django.urls import path

from wiki.pages import edit_views, front_views, history_views, views

GROUP = "g/<str:slug>/"
PAGE = GROUP + "p/<str:page_slug>/"

urlpatterns = [
    path(PAGE, views.show, name="page"),
    path(PAGE + "links/", views.backlinks, name="page_backlinks"),
    path(PAGE + "edit/", edit_views.edit, name="page_edit"),
    path(PAGE + "rename/", edit_views.rename, name="page_rename"),
    path(PAGE + "history/", history_views.history, name="page_history"),
    path(PAGE + "history/<int:number>/", history_views.revision, name="page_revision"),
    path(PAGE + "history/<int:number>/changes/", history_views.diff, name="page_diff"),
    path(PAGE + "history/<int:number>/revert/", history_views.revert, name="page_revert"),
    path(GROUP + "front/", front_views.choose, name="group_front"),
    path(GROUP + "pages/", views.index, name="pages"),
    path(GROUP + "pages/find/", views.find, name="page_find"),
    path(GROUP + "pages/changes/", views.recent_changes, name="recent_changes"),
    path(GROUP + "pages/new/", edit_views.create, name="page_create"),
    path(GROUP + "pages/preview/", edit_views.preview, name="preview"),
    path(GROUP + "pages/titles/", edit_views.titles, name="page_titles"),
]
