"""Writes the tiny test fonts of this folder. It needs fontTools (python3-fonttools).

An em is 1000 units, of which 800 are above the baseline. The shapes are mostly
rectangles, so that a test can tell which pixels they cover.
"""

from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

FOLDER = Path(__file__).parent
NAMES = [".notdef", "space", "hyphen", "A", "V", "L", "o", "ohungarumlaut", "smile"]
CHARACTERS = dict(zip(map(ord, " -AVLoő😀"), NAMES[1:]))
POLYGONS = {
    "hyphen": [(100, 200), (100, 300), (500, 300), (500, 200)],
    "A": [(100, 0), (100, 600), (500, 600), (500, 0)],
    "V": [(100, 300), (100, 600), (500, 600), (500, 300)],
    "L": [(100, 0), (100, 700), (200, 700), (200, 100), (500, 100), (500, 0)],
    "smile": [(100, 0), (300, 600), (500, 0)],
}
KERNING = """
lookup far useExtension {
    pos A V -100;
    pos [L] [V o] -200;
} far;
feature kern { lookup far; } kern;
feature dist { pos A A -300; } dist;
"""


def draw(name: str, pen: Any) -> None:
    if name in POLYGONS:
        pen.moveTo(POLYGONS[name][0])
        for point in POLYGONS[name][1:]:
            pen.lineTo(point)
        pen.closePath()
    elif name == "o":
        pen.moveTo((100, 200))
        pen.qCurveTo((100, 400), (500, 400), (500, 0), (100, 0), (100, 200))
        pen.closePath()
    elif name == "ohungarumlaut":
        pen.addComponent("o", (1, 0, 0, 1, 0, 0))
        pen.addComponent("A", (0.5, 0, 0, 0.5, 100, 500))


class Drawable:
    def __init__(self, name: str) -> None:
        self.name = name

    def draw(self, pen: Any) -> None:
        draw(self.name, pen)


def build(is_truetype: bool, has_emoji: bool) -> Any:
    builder = FontBuilder(1000, isTTF=is_truetype)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=3_000_000_000, modified=3_000_000_000)
    builder.setupGlyphOrder(NAMES)
    builder.setupCharacterMap(
        {code: name for code, name in CHARACTERS.items() if has_emoji or code < 0x10000}
    )
    advances = {name: 250 if name == "space" else 600 for name in NAMES}
    parts = {name: Drawable(name) for name in NAMES}
    glyphs = {}
    for name in NAMES:
        pen = TTGlyphPen(parts) if is_truetype else T2CharStringPen(0, parts)
        draw(name, pen)
        glyphs[name] = pen.glyph() if is_truetype else pen.getCharString()
    if is_truetype:
        builder.setupGlyf(glyphs)
    else:
        builder.setupCFF("Blocks", {}, glyphs, {})
    builder.setupHorizontalMetrics({name: (advances[name], 100) for name in NAMES})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    return builder


def add_old_kerning(builder: Any) -> None:
    pairs = KernTable_format_0()
    pairs.coverage = 1
    pairs.kernTable = {("A", "V"): -100, ("L", "V"): -200, ("L", "o"): -200}
    builder.font["kern"] = table = newTable("kern")
    table.version = 0
    table.kernTables = [pairs]


def main() -> None:
    for name in ["blocks.ttf", "blocks.otf"]:
        builder = build(name.endswith(".ttf"), has_emoji=True)
        builder.addOpenTypeFeatures(KERNING)
        builder.save(FOLDER / name)
    builder = build(True, has_emoji=False)
    add_old_kerning(builder)
    builder.save(FOLDER / "blocks_old.ttf")


if __name__ == "__main__":
    main()
