from django.urls import include, path

from games.review.views import analysis, fairness, match, practice, replay, summary

of_a_match = [
    path("", match.match_page, name="match"),
    path("replay/", replay.replay_page, name="replay"),
    path("replay/<int:number>/", replay.replay_page, name="replay"),
    path("replay/<int:number>/try/", practice.try_again, name="try_again"),
    path("analysis/", analysis.analysis_page, name="analysis"),
    path("analysis/start/", analysis.start, name="start_analysis"),
    path("analysis/progress/", analysis.progress, name="analysis_progress"),
    path("analysis/summary/", summary.match_summary, name="match_summary"),
]

urlpatterns = [
    path("matches/<slug:table_id>.json", match.as_json, name="match_json"),
    path("matches/<slug:table_id>.mat", match.as_mat, name="match_mat"),
    path("matches/<slug:table_id>/", include(of_a_match)),
    path("fairness/", fairness.fairness_page, name="fairness"),
    path("fairness/statistics/", fairness.statistics_page, name="dice_statistics"),
]
