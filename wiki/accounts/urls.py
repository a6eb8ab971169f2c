from django.urls import path

from wiki.accounts import views

urlpatterns = [
    path("logo", views.logo, name="logo"),
    path("admin/", views.site_settings, name="site_settings"),
]
