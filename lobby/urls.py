from django.urls import path

from lobby.views import account, gold, home, lobby, players, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("play/bot/", home.play_the_bot, name="play_the_bot"),
    path("play/quick/", tables.quick, name="quick_match"),
    path("play/table/", tables.create, name="create_table"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("tables/<slug:table_id>/join/", tables.join, name="join_table"),
    path("invitations/<slug:invitation>/", tables.join, name="invitation"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("players/<str:name>/", players.profile, name="profile"),
    path("gold/", gold.statement, name="statement"),
    path("gold/statement.csv", gold.statement_csv, name="statement_csv"),
    path("gold/top-up/", gold.take_top_up, name="top_up"),
    path("accounts/", account.overview, name="account"),
    path("accounts/data.json", account.download, name="account_data"),
    path("accounts/delete/", account.delete, name="delete_account"),
]
