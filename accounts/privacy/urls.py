from django.urls import path

from accounts.privacy import views

urlpatterns = [
    path("data.json", views.download, name="account_data"),
    path("delete/", views.delete, name="delete_account"),
]
