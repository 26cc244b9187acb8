from django.urls import path

from lobby.views import home, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("play/bot/", home.play_the_bot, name="play_the_bot"),
    path("lobby/", tables.lobby, name="lobby"),
    path("tables/<slug:table_id>/join/", tables.join, name="join_table"),
    path("invitations/<slug:invitation>/", tables.join, name="invitation"),
]
