from django.urls import path

from recommender import views

app_name = "recommender"
urlpatterns = [
    path("picks/<str:kind>/", views.more, name="more"),
    path("picks/<str:kind>/dismiss/", views.dismiss, name="dismiss"),
    path("picks/<str:kind>/undo/", views.undo, name="undo"),
    path("history/", views.history_page, name="history"),
    path("history/forget/", views.forget, name="forget"),
    path("history/clear/", views.clear, name="clear"),
    path("history/logging/", views.logging, name="logging"),
]
