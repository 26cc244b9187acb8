from django.urls import path

from lobby.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/waiting/", views.waiting, name="home_waiting"),
    path("play/next/", views.next_turn, name="next_turn"),
]
