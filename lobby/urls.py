from django.urls import include, path

urlpatterns = [
    path("", include("lobby.home.urls")),
    path("", include("lobby.tables.urls")),
    path("", include("lobby.players.urls")),
    path("", include("lobby.staff.urls")),
]
