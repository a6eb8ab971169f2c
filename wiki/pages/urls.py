from django.urls import path

from wiki.pages import diagrams, documents, edit_views, editor_views, front_views, history_views, tree_views, views

GROUP = "g/<str:slug>/"
PAGE = GROUP + "p/<str:page_slug>/"

urlpatterns = [
    path("p/<int:pk>/", views.by_id, name="page_by_id"),
    path(PAGE, views.show, name="page"),
    path(PAGE + "links/", views.backlinks, name="page_backlinks"),
    path(PAGE + "edit/", edit_views.edit, name="page_edit"),
    path(PAGE + "presence/", editor_views.attend, name="page_presence"),
    path(PAGE + "rename/", edit_views.rename, name="page_rename"),
    path(PAGE + "template/", edit_views.offer_as_template, name="page_template"),
    path(PAGE + "move/", tree_views.move, name="page_move"),
    path(PAGE + "print/", tree_views.print_branch, name="page_print"),
    path(PAGE + "history/", history_views.history, name="page_history"),
    path(PAGE + "history/<int:number>/", history_views.revision, name="page_revision"),
    path(PAGE + "history/<int:number>/changes/", history_views.diff, name="page_diff"),
    path(PAGE + "history/<int:number>/revert/", history_views.revert, name="page_revert"),
    path(GROUP + "front/", front_views.choose, name="group_front"),
    path(GROUP + "pages/", views.index, name="pages"),
    path(GROUP + "pages/branch/", tree_views.branch, name="page_branch"),
    path(GROUP + "pages/<int:pk>/arrange/", tree_views.arrange, name="page_arrange"),
    path(GROUP + "pages/find/", views.find, name="page_find"),
    path(GROUP + "pages/changes/", views.recent_changes, name="recent_changes"),
    path(GROUP + "pages/new/", edit_views.create, name="page_create"),
    path(GROUP + "pages/new/word/", documents.create, name="page_from_document"),
    path(GROUP + "pages/document/", editor_views.document, name="editor_document"),
    path(GROUP + "pages/preview/", editor_views.preview, name="preview"),
    path(GROUP + "pages/titles/", editor_views.titles, name="page_titles"),
    path("editor/<str:version>/library.js", editor_views.library, name="editor_library"),
    path("diagrams/<str:signature>/<str:packed>.svg", diagrams.show, name="diagram"),
]
