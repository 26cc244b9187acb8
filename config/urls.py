from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("", include("games.review.urls")),
    path("accounts/", include("allauth.urls")),
    path("", include("lobby.staff.urls")),
    path("admin/", admin.site.urls),
]
