from django.contrib.admin import apps


class StaffAdminConfig(apps.AdminConfig):
    default_site = "lobby.staff.site.StaffSite"
