from django.urls import path

from lobby.players import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.profile, name="profile"),
]
