"""Labels, each placed beside its box where it hides the least."""

from __future__ import annotations

from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageStat

from cardgraph.drawing.lettering import font_for
from cardgraph.drawing.quads import Quad, Rect

# What it costs to cover a pixel.
TEXT, VALUE, LABEL = 90, 170, 255
_STEP = 4  # pixels to a cell of the map of costs


def label_size(text: str, size: int) -> tuple[float, float]:
    return font_for(text, size).getlength(text) + 0.7 * size, 1.35 * size


def draw_label(
    image: Image.Image, text: str, at: tuple[float, float], size: int, colour: str
) -> None:
    (left, top), (width, height) = at, label_size(text, size)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((left, top, left + width, top + height), size / 5, colour)
    pen.text((left + width / 2, top + size), text, "white", font_for(text, size), anchor="ms")


class Labeller:
    def __init__(self, image: Image.Image, size: int) -> None:
        self._image, self._size = image, size
        self._costs = Image.new("L", (image.width // _STEP + 1, image.height // _STEP + 1))

    def avoid(self, quad: Quad, cost: int) -> None:
        ImageDraw.Draw(self._costs).polygon(quad.xy(1 / _STEP), cost)

    def label(self, quad: Quad, text: str, colour: str) -> None:
        box = Rect.around(quad)
        if (
            box.right < 0
            or box.bottom < 0
            or box.left > self._image.width
            or box.top > self._image.height
        ):
            return
        width, height = label_size(text, self._size)
        choices = (
            (self._cost(rect) + reach * 14 + order / 2, rect, anchor, reach)
            for reach in (0, 0.6, 1.2, 2.2, 3.2, 4.2)
            for order, (rect, anchor) in enumerate(
                self._beside(quad, width, height, reach * height)
            )
        )
        _, rect, anchor, _ = min(choices, key=lambda choice: choice[0])
        nearest = (
            min(max(anchor.real, rect.left), rect.right),
            min(max(anchor.imag, rect.top), rect.bottom),
        )
        ImageDraw.Draw(self._image).line([(anchor.real, anchor.imag), nearest], colour, 2)
        draw_label(self._image, text, (rect.left, rect.top), self._size, colour)
        self.avoid(Quad.upright(rect), LABEL)

    def _beside(
        self, quad: Quad, width: float, height: float, gap: float
    ) -> Iterator[tuple[Rect, complex]]:
        """Places for a label, the best first, each with the point of the box that it hangs on."""
        corners = list(quad)
        sides = [(corners[i - 1] + corners[i]) / 2 for i in range(4)]
        left, right = (pick(sides, key=lambda at: at.real) for pick in (min, max))
        first, second, third, fourth = sorted(corners, key=lambda at: at.imag)
        top_left, top_right = sorted((first, second), key=lambda at: at.real)
        bottom_left, bottom_right = sorted((third, fourth), key=lambda at: at.real)
        for anchor, x, y in (
            (right, gap, -height / 2),
            (bottom_left, 0, gap),
            (top_left, 0, -height - gap),
            (top_right, -width, -height - gap),
            (bottom_right, -width, gap),
            (left, -width - gap, -height / 2),
            (top_right, 0, -height - gap),
            (bottom_right, 0, gap),
        ):
            x = max(min(anchor.real + x, self._image.width - width), 0)
            y = max(min(anchor.imag + y, self._image.height - height), 0)
            yield Rect(x, y, x + width, y + height), anchor

    def _cost(self, rect: Rect) -> float:
        left, top, right, bottom = (round(edge / _STEP) for edge in rect)
        return ImageStat.Stat(self._costs.crop((left + 1, top + 1, right, bottom))).mean[0]
