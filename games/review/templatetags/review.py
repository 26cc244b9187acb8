from django import template

from games.analysis import Grade
from games.review import wording

register = template.Library()

register.filter("percent", wording.percent)
register.filter("signed_percent", wording.signed_percent)
register.filter("decimal", wording.decimal)


@register.filter
def grade_name(grade: Grade) -> str:
    return str(wording.GRADE_NAMES[grade])


@register.filter
def grade_mark(grade: Grade) -> str:
    return wording.GRADE_MARKS.get(grade, "")


@register.filter
def thousandths(equity: float) -> str:
    return wording.decimal(1000 * equity, 1)
