"""Paints the images of the lessons and the homework. Usage: make_art.py [NAME...]"""

import math
import struct
import sys
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent

Color = tuple[float, ...]
Painter = Callable[[float, float], Color]  # from 0 to 1 each way, from the top left

# ---- Tools


def mix(a: Color, b: Color, share: float) -> Color:
    return tuple(x + (y - x) * share for x, y in zip(a, b))


def shade(color: Color, factor: float) -> Color:
    return tuple(channel * factor for channel in color)


def ramp(start: float, end: float, value: float) -> float:
    share = min(max((value - start) / (end - start), 0.0), 1.0)
    return share * share * (3 - 2 * share)


@cache
def lattice(x: int, y: int) -> float:
    return zlib.adler32(b"%d" % zlib.crc32(b"%d,%d" % (x, y))) * 0.61803398875 % 1


def noise(x: float, y: float, octaves: int = 1) -> float:
    """Smooth and random, from 0 to 1."""
    column, row = math.floor(x), math.floor(y)
    s, t = ramp(0, 1, x - column), ramp(0, 1, y - row)
    top = lattice(column, row) * (1 - s) + lattice(column + 1, row) * s
    bottom = lattice(column, row + 1) * (1 - s) + lattice(column + 1, row + 1) * s
    value = top * (1 - t) + bottom * t
    if octaves == 1:
        return value
    return 0.55 * value + 0.45 * noise(2.1 * x + 7.3, 2.1 * y + 3.7, octaves - 1)


def save(path: Path, width: int, height: int, painter: Painter) -> None:
    channels = len(painter(0.5, 0.5))
    data = bytearray()
    for y in range(height):
        colors = (painter((x + 0.5) / width, (y + 0.5) / height) for x in range(width))
        row = [round(255 * min(max(c, 0), 1)) for color in colors for c in color]
        data.append(1)  # each byte is stored as the difference from its left neighbour
        data += bytes((a - b) % 256 for a, b in zip(row, [0] * channels + row))

    def chunk(body: bytes) -> bytes:
        length, check = len(body) - 4, zlib.crc32(body)
        return struct.pack(">I", length) + body + struct.pack(">I", check)

    header = struct.pack(">IIBBxxx", width, height, 8, 6 if channels == 4 else 2)
    bodies = [b"IHDR" + header, b"IDAT" + zlib.compress(data, 9), b"IEND"]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, bodies)))


# ---- Lessons


def crate(u: float, v: float) -> Color:
    def plank(along: float, across: float, number: int, tone: float) -> Color:
        grain = noise(3 * along + 11 * number, 9 * across + 5 * number, 3)
        wood = mix((0.58, 0.35, 0.16), (0.93, 0.70, 0.40), grain)
        return shade(wood, tone * (0.5 + 0.5 * ramp(0, 0.09, min(across, 1 - across))))

    rim = 0.14
    x, y = min(u, 1 - u), min(v, 1 - v)
    nail = math.hypot(x - rim / 2, y - rim / 2)
    if y < rim:
        steel = shade((0.62, 0.64, 0.68), 1.1 - 30 * nail)
        return mix(steel, plank(u, y / rim, 1 + (v > 0.5), 1), ramp(0.016, 0.022, nail))
    if x < rim:
        return plank(v, x / rim, 3 + (u > 0.5), 1)
    slant = (u + v - 1) / 0.2
    shadow = 0.6 + 0.4 * ramp(0, 0.04, min(x, y) - rim)
    if abs(slant) < 0.5:
        return plank(u - v, slant + 0.5, 5, 0.95 * shadow)
    boards = (v - rim) / (1 - 2 * rim) * 5
    shadow *= 0.6 + 0.4 * ramp(0.5, 0.8, abs(slant))
    return plank(u, boards % 1, 6 + int(boards), 0.8 * shadow)


def tiles(u: float, v: float) -> Color:
    x, y = 2 * u % 1, 2 * v % 1
    joint = ramp(0.005, 0.025, min(x, 1 - x, y, 1 - y))
    tone = 0.95 if (u < 0.5) == (v < 0.5) else 0.8
    return shade((1, 1, 1), 0.6 + (tone - 0.6) * joint)


def postcard(u: float, v: float) -> Color:
    shore = 0.66
    if v > shore:
        ripple = noise(14 * u, 130 * v) - 0.5
        mirrored = postcard(u + 0.1 * ripple * (v - shore), shore - 1.3 * (v - shore))
        return mix(mirrored, (0.05, 0.13, 0.3), 0.25 + v - shore)
    color = mix((0.2, 0.25, 0.6), (0.98, 0.45, 0.45), ramp(-0.1, 0.35, v))
    color = mix(color, (1, 0.82, 0.45), ramp(0.2, 0.5, v))
    sun = math.hypot((u - 0.64) * 16 / 9, v - 0.3)
    color = mix(
        color, (1, 0.96, 0.78), ramp(0.112, 0.106, sun) or 0.4 * ramp(0.4, 0, sun)
    )
    ranges = [(0.62, 0.34, 0.52), (0.38, 0.22, 0.46), (0.19, 0.14, 0.34)]
    for number, rock in enumerate(ranges):
        peak = noise(4 * u + 9 * number, number + 0.5, 5) * (0.2 + 0.5 * abs(u - 0.64))
        ridge = 0.5 + 0.085 * number - peak
        color = mix(color, rock, ramp(ridge, ridge + 0.005, v))
    tree, across = divmod(34 * u, 1)
    tip = shore - lattice(int(tree), 9) * 0.45 * abs(u - 0.6) + 0.17 * abs(across - 0.5)
    return mix(color, (0.05, 0.07, 0.17), ramp(tip, tip + 0.01, v))


# ---- Sprites. Each is painted from -1 to 1, with y up, and points along +x.


def ship(x: float, y: float) -> Color:
    side = abs(y)
    body = 1 - math.hypot((x - 0.05) / 0.88, y / (0.29 - 0.09 * x))
    wing = min(0.25 - x - 0.85 * side, x + 0.55 + 0.35 * side, 0.8 - side)
    paint = mix((0.45, 0.52, 0.66), (0.95, 0.35, 0.25), ramp(0.5, 0.53, side))
    color = shade(paint, 0.6 + 0.4 * ramp(0, 0.08, wing))
    hull = shade((0.92, 0.95, 1), 0.55 + 0.45 * ramp(0, 0.6, body))
    color = mix(color, hull, ramp(-0.03, 0.03, body))
    canopy = math.hypot((x - 0.3) / 0.27, y / 0.12)
    glass = mix((0.6, 0.95, 1), (0.05, 0.3, 0.6), min(canopy, 1))
    color = mix(color, glass, ramp(1.08, 0.92, canopy))
    return (*color, max(ramp(-0.03, 0.03, body), ramp(-0.01, 0.015, wing)))


def rock(number: int, x: float, y: float) -> Color:
    def height(x: float, y: float) -> float:
        edge = 0.72 + 0.24 * noise(1.6 * x + 5 * number, 1.6 * y + 3, 2)
        level = edge * edge - x * x - y * y
        for crater in range(7):
            a, b, c = (lattice(crater, 3 * number + i) for i in range(3))
            away = math.hypot(x - 1.1 * a + 0.55, y - 1.1 * b + 0.55) / (
                0.09 + 0.12 * c
            )
            level -= 0.06 * ramp(1.1, 0.5, away) * ramp(0.1, 0.3, level)
        return level + 0.05 * (noise(7 * x, 7 * y + number, 3) - 0.5)

    level = height(x, y)
    slope = (height(x + 0.02, y - 0.02) - level) / 0.028
    stone = mix((0.62, 0.52, 0.46), (0.55, 0.57, 0.64), number / 2)
    light = min(max(0.45 + 0.45 * ramp(0, 0.5, level) + 0.25 * slope, 0.15), 1.4)
    return (*shade(stone, light), ramp(0, 0.03, level))


def bolt(x: float, y: float) -> Color:
    glow = ramp(0.95, 0, math.hypot(x, 3 * y))
    return (*mix((0.1, 0.9, 0.6), (1, 1, 1), glow**3), glow)


def flame(number: int, x: float, y: float) -> Color:
    flicker = noise(3 * x + 7 * number, 5 * y + number, 2)
    heat = ramp(1, 0, math.hypot(x / 0.9, y / max(0.25 + 0.2 * x, 0.01))) * (
        0.6 + flicker
    )
    return (*mix((1, 0.3, 0.05), (1, 0.95, 0.7), min(heat, 1) ** 2), 1.3 * heat)


def blast(number: int, x: float, y: float) -> Color:
    age = (number + 1) / 8
    billow = noise(4 * x + 9, 4 * y + age, 3)
    away = math.hypot(x, y) / (0.95 * age**0.45) + 0.45 * billow - 0.1
    heat = ramp(1, 0.45, away) * (1.25 - age * (1.25 - 0.35 * billow - 0.2 * away))
    return (*mix((1, 0.25, 0.05), (1, 0.95, 0.65), min(heat, 1) ** 2), 1.5 * heat)


SPRITES: list[Painter] = [
    ship,
    bolt,
    *(partial(rock, number) for number in range(3)),
    *(partial(flame, number) for number in range(3)),
    *(partial(blast, number) for number in range(8)),
]


def sprite_sheet(u: float, v: float) -> Color:
    (column, x), (row, y) = divmod(4 * u, 1), divmod(4 * v, 1)
    return SPRITES[int(4 * row + column)](2 * x - 1, 1 - 2 * y)


# ---- The sky

SUN = (-0.62, 0.55, 0.56)  # the direction towards it; the programs' lights agree


def sky(face: int, u: float, v: float) -> Color:
    s, t = 2 * u - 1, 1 - 2 * v
    faces = [(1, t, -s), (-1, t, s), (s, 1, -t), (s, -1, t), (s, t, 1), (-s, t, -1)]
    x, y, z = shade(faces[face], 1 / math.hypot(1, s, t))
    haze = (0.80, 0.89, 0.96)
    if y <= 0:
        return haze
    color = mix(haze, (0.2, 0.45, 0.86), 1 - (1 - y) ** 3.5)
    cloud = noise(1.7 * x / (y + 0.16) + 40, 1.7 * z / (y + 0.16), 4)
    lit = mix((1, 1, 1), (0.8, 0.84, 0.92), ramp(0.6, 0.85, cloud))
    color = mix(color, lit, ramp(0.54, 0.68, cloud) * ramp(0.02, 0.14, y))
    away = math.dist((x, y, z), SUN)
    color = mix(color, (1, 0.98, 0.9), max(ramp(0.06, 0.04, away), math.exp(-7 * away)))

    length = math.hypot(x, z) or 1
    peak = 0.24 * (noise(4 * x / length + 20, 4 * z / length + 8, 4) - 0.42)
    ice = mix(
        (0.55, 0.68, 0.85), (1, 1, 1), ramp(0.3, 0.7, noise(30 * (x + y), 30 * z, 2))
    )
    return mix(color, mix(haze, ice, ramp(0, 0.03, y)), ramp(peak + 0.004, peak, y))


IMAGES: dict[str, tuple[int, int, Painter]] = {
    "lessons/textured_cube/crate.png": (256, 256, crate),
    "lessons/common/tiles.png": (128, 128, tiles),
    "lessons/image_filter/postcard.png": (480, 270, postcard),
    "homework/asteroids/sprites.png": (512, 512, sprite_sheet),
    **{
        f"homework/common/sky/{name}.png": (512, 512, partial(sky, face))
        for face, name in enumerate("posx negx posy negy posz negz".split())
    },
}

if __name__ == "__main__":
    for image, (image_width, image_height, paint) in IMAGES.items():
        if len(sys.argv) == 1 or any(name in image for name in sys.argv[1:]):
            save(EXAMPLES / image, image_width, image_height, paint)
