from django.urls import path

from accounts.wallet import views

urlpatterns = [
    path("", views.statement, name="statement"),
    path("statement.csv", views.statement_csv, name="statement_csv"),
    path("top-up/", views.take_top_up, name="top_up"),
]
