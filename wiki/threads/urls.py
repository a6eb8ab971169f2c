from django.urls import path

from wiki.pages.urls import PAGE
from wiki.threads import moving_views, post_views, views

POST = "t/<int:pk>/<int:number>/"

urlpatterns = [
    path("threads/", views.index, name="threads"),
    path("t/<int:pk>/", views.show, name="thread"),
    path("t/<int:pk>/comment/", views.comment, name="thread_comment"),
    path("t/<int:pk>/unread/", views.first_unread, name="thread_unread"),
    path("t/<int:pk>/moderate/", post_views.moderate, name="thread_moderate"),
    path("t/<int:pk>/move/", moving_views.move, name="thread_move"),
    path("t/<int:pk>/merge/", moving_views.merge, name="thread_merge"),
    path(POST + "react/", post_views.react, name="post_react"),
    path(POST + "answer/", post_views.answer, name="post_answer"),
    path(POST + "page/", post_views.make_page, name="post_make_page"),
    path(POST + "since/", views.since, name="posts_since"),
    path(POST + "edit/", post_views.edit, name="post_edit"),
    path(POST + "preview/", post_views.preview, name="post_preview"),
    path(POST + "delete/", post_views.delete, name="post_delete"),
    path(POST + "vote/", post_views.vote, name="post_vote"),
    path(POST + "report/", post_views.report, name="post_report"),
    path(POST + "dismiss/", post_views.dismiss, name="post_dismiss"),
    path("attachments/<int:pk>/", post_views.attachment, name="attachment"),
    path("g/<str:slug>/threads/new/", views.start, name="thread_start"),
    path("g/<str:slug>/mentionable/", views.mentionable, name="mentionable"),
    path("g/<str:slug>/moderation/", post_views.queue, name="moderation"),
    path(PAGE + "discussion/", views.discussion, name="page_discussion"),
]
