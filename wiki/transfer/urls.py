from django.urls import path

from wiki.transfer import views

urlpatterns = [path("g/<str:slug>/export/", views.export, name="group_export")]
