from django.urls import path

from lobby.tables.views import lobby, sitting

urlpatterns = [
    path("play/quick/", sitting.quick, name="quick_match"),
    path("play/table/", sitting.create, name="create_table"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("tables/<slug:table_id>/join/", sitting.join, name="join_table"),
    path("invitations/<slug:invitation>/", sitting.join, name="invitation"),
]
