from django.contrib.auth.views import LoginView
from django.urls import include, path

urlpatterns = [path("enter/", LoginView.as_view(template_name="base.html"), name="login")]

# Waypost
urlpatterns += [path("knowledge/", include("wiki.urls"))]
