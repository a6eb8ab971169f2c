from django.urls import path

from wiki.messaging import views

app_name = "wiki_messaging"
urlpatterns = [
    path("messages/", views.inbox, name="inbox"),
    path("messages/new/", views.start, name="start"),
    path("messages/with/<str:name>/", views.conversation, name="conversation"),
    path("messages/with/<str:name>/since/<int:after>/", views.since, name="since"),
    path("messages/with/<str:name>/act/", views.act, name="act"),
    path("messages/kept/<int:pk>/", views.kept, name="kept"),
    path("emoji.json", views.emoji_catalogue, name="emoji"),
    path("admin/reported-messages/", views.complaints, name="complaints"),
    path("admin/reported-messages/<int:pk>/close/", views.close_complaint, name="close_complaint"),
]
