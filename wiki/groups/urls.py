from django.urls import path

from wiki.groups import invitation_views, views

urlpatterns = [
    path("groups/new/", views.create, name="group_create"),
    path("join/<slug:token>/", views.door, name="group_door"),
    path("g/<str:slug>/settings/", views.edit, name="group_edit"),
    path("g/<str:slug>/delete/", views.delete, name="group_delete"),
    path("g/<str:slug>/members/", views.members, name="group_members"),
    path("g/<str:slug>/invite/", invitation_views.invite, name="group_invite"),
    path("g/<str:slug>/invite/<int:pk>/withdraw/", invitation_views.withdraw, name="group_withdraw_invitation"),
    path("invited/<slug:token>/", invitation_views.invitation, name="invitation"),
    path("groups/<int:pk>/picture", views.picture, name="group_picture"),
    path("g/<str:slug>/picture/", views.change_picture, name="group_change_picture"),
    path("g/<str:slug>/join/", views.join, name="group_join"),
    path("g/<str:slug>/leave/", views.leave, name="group_leave"),
]
