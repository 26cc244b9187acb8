from django import template
from django.utils.safestring import SafeString

from accounts.slots import templates_in

register = template.Library()


@register.simple_tag(takes_context=True, name="slot")
def render_slot(context: template.Context, name: str) -> SafeString:
    assert context.template is not None
    parts = map(context.template.engine.get_template, templates_in(name))
    with context.push():
        return SafeString("".join(part.render(context) for part in parts))
