"""The progress picture: streak, growth and forecast."""

from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from skill.reports.overview import Overview, shade
from skill.text import ledger as text
from skill.text.catalogue import language_name, speaking
from skill.text.dates import SHORT, day_name, weekday_name

WIDTH, HEIGHT = 900, 1260
LEFT, RIGHT = 76, WIDTH - 76

PAGE, CARD, INK, SOFT = "#f7f4ee", "#ffffff", "#20262b", "#5b646c"
SHADES = ("#ebe7de", "#b4ded6", "#56b3a5", "#0b7266")


@cache
def _font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    # Pillow's own font has no accents or umlauts.
    return ImageFont.truetype(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"), size)


def _card(draw: ImageDraw.ImageDraw, top: int, bottom: int, title: str, figure: str) -> None:
    draw.rounded_rectangle((40, top, WIDTH - 40, bottom), 28, fill=CARD)
    draw.text((LEFT, top + 56), title.upper(), SOFT, _font(26, "Semibold"), anchor="ls")
    draw.text((RIGHT, top + 58), figure, INK, _font(40, "Bold"), anchor="rs")


def _streak(draw: ImageDraw.ImageDraw, overview: Overview) -> None:
    _card(draw, 120, 540, text.STREAK.text(), text.STREAK_DAYS.text(n=overview.streak))
    for index, (_, answers) in enumerate(overview.calendar):
        x, y = LEFT + 3 + index // 7 * 44, 208 + index % 7 * 44
        draw.rounded_rectangle((x, y, x + 37, y + 37), 9, fill=SHADES[shade(answers)])


def _growth(draw: ImageDraw.ImageDraw, overview: Overview) -> None:
    _card(draw, 560, 880, text.GROWTH.text(), text.WORD_COUNT.text(n=len(overview.items)))
    floor = 824
    step = (RIGHT - LEFT) / (len(overview.growth) - 1)
    most = max(len(overview.items), 1)
    points = [(LEFT + index * step, floor - 176 * count / most) for index, (_, count) in enumerate(overview.growth)]
    draw.polygon([(LEFT, floor), *points, (RIGHT, floor)], fill="#dcefeb")
    draw.line(points, SHADES[3], 5, joint="curve")
    draw.text((LEFT, floor + 34), day_name(overview.growth[0][0], SHORT), SOFT, _font(24), anchor="ls")
    draw.text((RIGHT, floor + 34), text.TODAY.text(), SOFT, _font(24), anchor="rs")


def _bar_colour(count: int, *, is_today: bool) -> str:
    if not count:
        return SHADES[0]
    return SHADES[3] if is_today else SHADES[2]


def _forecast(draw: ImageDraw.ImageDraw, overview: Overview) -> None:
    _card(draw, 900, 1220, text.FORECAST.text(), text.DUE_TODAY.text(count=overview.forecast[0][1]))
    floor = 1164
    step = (RIGHT - LEFT) / len(overview.forecast)
    most = max(1, *(count for _, count in overview.forecast))
    for index, (day, count) in enumerate(overview.forecast):
        middle = LEFT + (index + 0.5) * step
        top = floor - max(4, 150 * count / most)
        draw.rounded_rectangle((middle - 22, top, middle + 22, floor), 6, fill=_bar_colour(count, is_today=index == 0))
        draw.text((middle, top - 8), str(count or ""), INK, _font(24), anchor="ms")
        draw.text((middle, floor + 34), weekday_name(day)[:2], SOFT, _font(24), anchor="ms")


def render_picture(overview: Overview) -> bytes:
    """The picture as a PNG file."""
    image = Image.new("RGB", (WIDTH, HEIGHT), PAGE)
    draw = ImageDraw.Draw(image)
    with speaking(overview.native):
        draw.text(
            (48, 82), f"{language_name(overview.language)} · {overview.level}", INK, _font(56, "Bold"), anchor="ls"
        )
        draw.text((WIDTH - 48, 82), day_name(overview.today), SOFT, _font(30), anchor="rs")
        for part in (_streak, _growth, _forecast):
            part(draw, overview)
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()
