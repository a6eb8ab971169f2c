from django.urls import path

from wiki.threads import views

urlpatterns = [
    path("g/<str:slug>/threads/new/", views.start, name="thread_start"),
    path("t/<int:pk>/", views.show, name="thread"),
    path("t/<int:pk>/comment/", views.comment, name="thread_comment"),
]
