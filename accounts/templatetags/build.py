from django import template

from accounts.build import build_id

register = template.Library()
register.simple_tag(build_id)
