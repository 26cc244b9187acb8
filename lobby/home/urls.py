from django.urls import path

from lobby.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/bot/", views.play_the_bot, name="play_the_bot"),
]
