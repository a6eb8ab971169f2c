from django.urls import path

from wiki.accounts import views

urlpatterns = [
    path("", views.home, name="home"),
    path("logo", views.logo, name="logo"),
    path("your-data/", views.your_data, name="your_data"),
    path("admin/", views.site_settings, name="site_settings"),
]
