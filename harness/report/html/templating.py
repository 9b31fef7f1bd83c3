"""Render Jinja templates. Every value is escaped, except the output of another template."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from conll2011.support.tables import format_count
from harness.report import wording

_LOADER = PackageLoader("harness.report.html")
_ENVIRONMENT = Environment(
    loader=_LOADER,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {
    "format_delta": wording.format_delta,
    "format_count": format_count,
    "split_mark": wording.split_mark,
}


def render_template(template_name: str, /, **values: object) -> Markup:
    return Markup(_ENVIRONMENT.get_template(template_name).render(values))


def read_asset(name: str) -> Markup:
    """Return a style sheet or script of the `templates` directory, unescaped."""
    return Markup(_LOADER.get_source(_ENVIRONMENT, name)[0])
