"""Title cards for the sample's films and books, drawn from their titles alone."""

import io
import random
import textwrap
import unicodedata

from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH, HEIGHT = 600, 900
HUES = {"Science fiction": 215, "Horror": 355, "Comedy": 32, "Drama": 165, "Mystery": 270}
PAPER = "#f6efdf"


def title_card(work: dict[str, str]) -> bytes:
    chance = random.Random(work["title"])
    hue = HUES.get(work["genres"].split(",")[0], 195) + chance.randint(-22, 22)

    def shade(lightness: int, turn: int = 0) -> tuple[int, ...]:
        return ImageColor.getrgb(f"hsl({(hue + turn) % 360}, 55%, {lightness}%)")

    card = Image.new("RGB", (WIDTH, HEIGHT), shade(chance.randint(18, 30)))
    pen = ImageDraw.Draw(card)
    x, y, radius = chance.randint(150, 450), chance.randint(190, 340), chance.randint(80, 140)
    if chance.random() < 0.5:
        for angle in range(0, 360, 24):
            pen.pieslice((x - 900, y - 900, x + 900, y + 900), angle, angle + 12, fill=shade(36))
    else:
        for ring in (3, 2, 1):
            pen.circle((x, y), radius + 70 * ring, fill=shade(54 - 7 * ring, 8 * ring))
    pen.circle((x, y), radius, fill=shade(76, 45))
    step = chance.choice((50, 75, 150, 200))
    heights = [(left, chance.randint(400, 540)) for left in range(0, WIDTH + 1, step)]
    skyline = heights if step > 100 else [(left + side, top) for left, top in heights for side in (0, step)]
    pen.polygon([*skyline, (WIDTH, HEIGHT), (0, HEIGHT)], fill=shade(10))
    title = textwrap.fill(work["title"].upper(), 16 if len(work["title"]) < 40 else 22)
    _write(pen, title, 680, 54 if len(work["title"]) < 40 else 40, stroke_width=1)
    _write(pen, f"{work['creator']}  ·  {work['year']}", 835, 28)
    encoded = io.BytesIO()
    card.save(encoded, "BMP")
    return encoded.getvalue()


def _write(pen: ImageDraw.ImageDraw, text: str, y: int, size: int, stroke_width: int = 0) -> None:
    plain = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))  # For this font.
    font = ImageFont.load_default(size)
    pen.text((WIDTH / 2, y), plain, PAPER, font, anchor="mm", align="center", spacing=10, stroke_width=stroke_width)
