"""The vocabulary page: one self-contained HTML file."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from skill.languages import language_for
from skill.languages.spelling import SEARCH_RULES
from skill.reports.overview import Overview, Series, shade
from skill.reports.rows import rows_by_status
from skill.text import dates, own_life
from skill.text import ledger as text
from skill.text.catalogue import language_name, menu_language, speaking

ROWS_A_BLOCK = 50
"""The browser lays out only the blocks that are near the screen."""
MOST_RESULTS = 200
CURVE_WIDTH, CURVE_HEIGHT = 300, 90

_FOLDER = Path(__file__).with_name("assets")
_TEMPLATES = Environment(
    loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def render_page(overview: Overview, *, is_served: bool = False) -> str:
    """The page's HTML. A served page links to the learner's other languages; a file says how to ask for them."""
    style, style_hash = _inline("style.css")
    script, script_hash = _inline("search.js")
    with speaking(overview.native):
        return _TEMPLATES.get_template("page.html").render(
            o=overview,
            text=text,
            own_life=own_life,
            groups=rows_by_status(overview),
            menus=menu_language(),
            title=text.TITLE.text(language=language_name(overview.language)),
            policy=f"default-src 'none'; img-src data:; style-src {style_hash}; script-src {script_hash}",
            style=style,
            script=script,
            search_rules=SEARCH_RULES,
            most_results=MOST_RESULTS,
            curve=_curve(overview.growth),
            block=ROWS_A_BLOCK,
            is_served=is_served,
            is_rtl=language_for(overview.language).is_right_to_left,
            shade=shade,
            dates=dates,
            language_name=language_name,
        )


def _inline(name: str) -> tuple[Markup, str]:
    """A file of the page's own, and the hash by which its security policy allows that and nothing else."""
    source = (_FOLDER / name).read_text(encoding="utf-8")
    digest = b64encode(sha256(source.encode()).digest()).decode()
    return Markup(source), f"'sha256-{digest}'"


def _curve(growth: Series) -> str:
    """The points of the growth curve, as SVG lists them."""
    _, total = growth[-1]
    step = CURVE_WIDTH / (len(growth) - 1)
    rise = (CURVE_HEIGHT - 4) / max(total, 1)
    return " ".join(f"{n * step:.1f},{CURVE_HEIGHT - rise * count:.1f}" for n, (_, count) in enumerate(growth))
