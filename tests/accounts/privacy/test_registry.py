from django.apps import apps

from accounts.models import Player
from accounts.privacy.registry import PARTS


def test_every_model_that_points_at_a_player_is_in_a_part():
    pointing = {
        model
        for model in apps.get_models()
        for field in [*model._meta.fields, *model._meta.many_to_many]
        if field.related_model is Player
    }
    assert len(pointing) > 10
    assert pointing - {model for part in PARTS.values() for model in part.models} == set()
