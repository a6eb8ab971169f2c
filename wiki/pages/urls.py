from django.urls import path

from wiki.pages import views

PAGE = "g/<str:slug>/p/<str:page_slug>/"

urlpatterns = [
    path("g/<str:slug>/pages/", views.index, name="pages"),
    path("g/<str:slug>/pages/new/", views.create, name="page_create"),
    path(PAGE, views.show, name="page"),
    path(PAGE + "edit/", views.edit, name="page_edit"),
    path(PAGE + "history/", views.history, name="page_history"),
    path(PAGE + "history/<int:number>/", views.revision, name="page_revision"),
    path(PAGE + "history/<int:number>/changes/", views.revision, name="page_diff"),
    path(PAGE + "history/<int:number>/revert/", views.revert, name="page_revert"),
]
