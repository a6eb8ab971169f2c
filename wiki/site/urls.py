from allauth.account.views import confirm_email
from django.contrib.auth.decorators import login_required
from django.urls import include, path

from wiki.site import overview, views

urlpatterns = [
    path("accounts/invitation/<str:token>/", views.invitation, name="invitation"),
    path("accounts/password/reset/", views.reset_password, name="account_reset_password"),
    path("accounts/confirm-email/<str:key>/", login_required(confirm_email), name="account_confirm_email"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("accounts/", include("allauth.urls")),
    path("robots.txt", views.robots, name="robots"),
    path("admin/", overview.show, name="overview"),
    path("admin/check-mail/", overview.check_mail, name="check_mail"),
    path("admin/people/", views.people, name="people"),
    path("admin/people/<int:pk>/reset-link/", views.reset_link, name="reset_link"),
    path("admin/people/<int:pk>/change/", views.change_person, name="change_person"),
    path("admin/invitations/<int:pk>/withdraw/", views.withdraw_invitation, name="withdraw_invitation"),
    path("", include("wiki.urls")),
]
