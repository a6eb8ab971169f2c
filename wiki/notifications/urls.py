from django.urls import path

from wiki.notifications import views

urlpatterns = [
    path("notifications/", views.inbox, name="notifications"),
    path("notifications/settings/", views.choices, name="notification_settings"),
    path("notifications/watch/<slug:kind>/<int:pk>/", views.watch, name="watch"),
    path("notifications/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
