from django.urls import path, re_path

from wiki.accounts import views

urlpatterns = [
    path("logo", views.logo, name="logo"),
    path("icon.png", views.icon, name="icon"),
    path("app.webmanifest", views.manifest, name="manifest"),
    re_path(r"^theme-(?P<colour>[0-9a-fA-F]{6})\.css$", views.theme, name="theme"),
    path("admin/site/", views.site_settings, name="site_settings"),
]
