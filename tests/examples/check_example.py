"""Runs an example headless from an empty folder, and holds its picture against expected.txt."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_TOLERANCE = 12
LEAST_COVERAGE = 0.002  # of the picture, that must differ from its commonest colour


@dataclass
class Probe:
    x: float
    y: float
    color: tuple[int, ...]
    tolerance: int


@dataclass
class Expected:
    frames: int = 3
    arguments: list[str] = field(default_factory=list)
    colors: int = 2
    moves: bool = False
    web_percent: float = 2  # of the pixels, that may differ in a browser
    probes: list[Probe] = field(default_factory=list)
    plays: list[tuple[Path, str]] = field(
        default_factory=list
    )  # a script, and its text


@dataclass
class Picture:
    width: int
    height: int
    rgba: bytes

    def color_at(self, x: float, y: float) -> tuple[int, ...]:
        column = min(int(x * self.width), self.width - 1)
        row = min(int(y * self.height), self.height - 1)
        start = 4 * (row * self.width + column)
        return tuple(self.rgba[start : start + 3])


def read_line(expected: Expected, keyword: str, values: list[str]) -> None:
    if keyword == "frames" and len(values) == 1:
        expected.frames = int(values[0])
    elif keyword == "colors" and len(values) == 1:
        expected.colors = int(values[0])
    elif keyword == "web" and len(values) == 1:
        expected.web_percent = float(values[0])
    elif keyword == "arguments":
        expected.arguments = values
    elif keyword == "play" and len(values) == 2:
        expected.plays.append((Path(values[0]), values[1]))
    elif keyword == "moves" and not values:
        expected.moves = True
    elif keyword == "pixel" and len(values) in (5, 6):
        x, y = map(float, values[:2])
        if not (0 <= x <= 1 and 0 <= y <= 1):
            raise ValueError("x and y are fractions, from 0 to 1")
        tolerance = int(values[5]) if len(values) == 6 else DEFAULT_TOLERANCE
        expected.probes.append(Probe(x, y, tuple(map(int, values[2:5])), tolerance))
    else:
        raise ValueError("doc/building.md lists the lines that may stand here")


def read_expected(path: Path) -> Expected:
    expected = Expected()
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    for number, line in enumerate(lines, 1):
        try:
            if words := shlex.split(line, comments=True):
                read_line(expected, words[0], words[1:])
        except ValueError as error:
            sys.exit(f"{path}:{number}: {error}")
    return expected


def run_headless(command: list[str], frames: int, folder: str, png: str = "") -> None:
    environment = os.environ | {
        "TUKOR_HEADLESS": "1",
        "TUKOR_STRICT": "1",
        "TUKOR_FRAMES": str(frames),
        "TUKOR_SCREENSHOT": png,
    }
    status = subprocess.run(command, cwd=folder, env=environment).returncode
    if status != 0:
        sys.exit(f"{command[0]} ended with status {status}")


def play(command: list[str], script: Path, text: str) -> None:
    """Mesa's null driver draws nothing, which makes a long game quick."""
    settings = {"TUKOR_HEADLESS": "1", "TUKOR_STRICT": "1", "GALLIUM_NOOP": "1"}
    environment = os.environ | settings | {"TUKOR_INPUT": str(script)}
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE
        )
    if run.returncode != 0 or text.encode() not in run.stdout:
        sys.exit(
            f"{script}: expected {text!r}, but got {run.stdout!r} and status {run.returncode}"
        )


def photograph(command: list[str], frames: int, png: Path, decoder: Path) -> Picture:
    png.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        run_headless(command, frames, folder, str(png))
        if not png.exists():
            sys.exit(f"{command[0]} drew no frame, or never called tkr_close")
        raw = Path(folder, "pixels")
        width, height = map(int, subprocess.check_output([decoder, png, raw]).split())
        return Picture(width, height, raw.read_bytes())


def find_faults(picture: Picture, expected: Expected) -> list[str]:
    faults = []
    counts = Counter(memoryview(picture.rgba).cast("I"))
    if max(counts.values()) > (1 - LEAST_COVERAGE) * picture.width * picture.height:
        faults.append("the picture is all but blank")
    if len(counts) < expected.colors:
        faults.append(f"it has {len(counts)} colours, not {expected.colors} or more")
    if not expected.probes:
        faults.append("expected.txt needs at least one `pixel` line")
    for probe in expected.probes:
        color = picture.color_at(probe.x, probe.y)
        if any(abs(a - b) > probe.tolerance for a, b in zip(color, probe.color)):
            faults.append(f"at {probe.x} {probe.y} it is {color}, not {probe.color}")
    return faults


def find_hidden_files(folder: Path) -> list[str]:
    """The current folder is searched first, and `./run` starts an example in the checkout's."""
    names = [path.relative_to(folder) for path in folder.glob("*/*")]
    return [
        f"{name} is hidden by the checkout's own"
        for name in names
        if (ROOT / name).is_file()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("program", "expected", "decoder", "pictures"):
        parser.add_argument(name, type=lambda text: Path(text).absolute())
    arguments = parser.parse_args()

    expected = read_expected(arguments.expected)
    command = [str(arguments.program), *expected.arguments]
    for script, text in expected.plays:
        play(command, arguments.expected.parent / script, text)
    if os.environ.get("GALLIUM_NOOP") == "1":
        print("Mesa's null driver draws nothing, so only the exit status is checked")
        with tempfile.TemporaryDirectory() as folder:
            run_headless(command, expected.frames, folder)
        return

    png = arguments.pictures / f"{arguments.program.stem}.png"
    first = photograph(command, 1, png, arguments.decoder) if expected.moves else None
    last = photograph(command, expected.frames, png, arguments.decoder)

    faults = find_faults(last, expected) + find_hidden_files(arguments.expected.parent)
    if first == last:
        faults.append("nothing moved between the first frame and the last")
    for fault in faults:
        print(f"{png}: {fault}", file=sys.stderr)
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
