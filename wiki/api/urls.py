from django.urls import path

from wiki.api import atom, views

urlpatterns = [
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", views.revoke, name="token_revoke"),
    path("changes.atom", atom.changes, name="changes_feed"),
    path("g/<str:slug>/changes.atom", atom.changes, name="group_changes_feed"),
    path("g/<str:slug>/threads.atom", atom.group, name="group_feed"),
    path("t/<int:pk>/posts.atom", atom.thread, name="thread_feed"),
]
