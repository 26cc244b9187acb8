from typing import Any

from django import template

from games.study import daily, drills, levels

register = template.Library()


@register.filter
def level_name(error_rate: float) -> str:
    return str(levels.level_of(error_rate).name)


@register.simple_tag
def study_today(player_id: int) -> dict[str, Any]:
    streak = daily.standing_of(player_id, daily.today())
    return {"daily": streak, "drills": drills.drill_counts(player_id)}
