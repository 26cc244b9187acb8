from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path

from config.sitemap import SITEMAPS, robots

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("lobby.urls")),
    path("", include("lobby.legal.urls")),
    path("", include("games.urls")),
    path("", include("games.review.urls")),
    path("study/", include("games.study.urls")),
    *i18n_patterns(path("guide/", include("games.guide.urls")), prefix_default_language=False),
    path("sitemap.xml", sitemap, {"sitemaps": SITEMAPS}, name="sitemap"),
    path("robots.txt", robots),
    path("admin/", admin.site.urls),
]
