from django.urls import path

from wiki.home.page_moves import views
from wiki.pages.urls import PAGE

urlpatterns = [path(PAGE + "move/group/", views.move, name="page_move_to_group")]
