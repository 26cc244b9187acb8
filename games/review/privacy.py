from accounts import privacy
from accounts.models import Player
from games.review.models import Analysis


def forget_requests(player: Player) -> None:
    Analysis.objects.filter(requested_by=player).update(requested_by=None)


privacy.register("analyses", models=[Analysis], erase=forget_requests)
