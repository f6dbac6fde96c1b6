"""Runs a Windows build's examples and command under Wine, and holds them against Linux's."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Union

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "examples"))
from check_example import read_expected

# No code page of Windows has all of these letters, and the Western one has the second set.
FOREIGN = "erdő 色 лес"
WESTERN = "forêt"

SHADERTOY = "void mainImage(out vec4 color, vec2 at) {{ color = {}; }}"

Word = Union[str, Path]


class Fault(Exception):
    """A check has failed."""


def run(*command: Word, status: int = 0, **variables: str) -> str:
    environment = os.environ | {"TUKOR_STRICT": "1"} | variables
    # Wine's own processes would inherit a pipe, and keep it open.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        result = subprocess.run(
            command, env=environment, stdout=log, stderr=log, timeout=600
        )
        log.seek(0)
        output = log.read()
    if result.returncode != status:
        words = " ".join(map(str, command))
        raise Fault(f"{words} ended with status {result.returncode}:\n{output}")
    return output


def require(is_true: bool, fault: str) -> None:
    if not is_true:
        raise Fault(fault)


class Builds:
    """Its checks run in an empty working folder."""

    def __init__(self, linux: Path, windows: Path) -> None:
        self.linux, self.windows = linux, windows
        self.on_linux = partial(run, linux / "src/cli/tukor")
        self.on_windows = partial(run, "wine", windows / "src/cli/tukor.exe")

    def examples(self) -> list[Path]:
        targets = (self.windows / "meson-info/intro-targets.json").read_text("utf-8")
        files = [Path(name) for one in json.loads(targets) for name in one["filename"]]
        programs = [path.relative_to(self.windows) for path in files]
        return [
            path.parent
            for path in programs
            if path.parts[0] == "examples" and path.suffix == ".exe"
        ]

    def compare(self, first: Word, second: Word, allowed: str = "0") -> None:
        self.on_linux("compare", first, second, "--tolerance", "2", "--allow", allowed)

    def photograph(self, example: Path, png: str, *arguments: str) -> None:
        expected = read_expected(ROOT / example / "expected.txt")
        run(
            "wine",
            self.windows / example / f"{example.name}.exe",
            *(arguments or expected.arguments),
            TUKOR_HEADLESS="1",
            TUKOR_FRAMES=str(expected.frames),
            TUKOR_SCREENSHOT=png,
        )

    def check_example(self, example: Path) -> None:
        png = f"{FOREIGN}.png"
        self.photograph(example, png)
        shutil.copy(png, self.windows / f"{example.name}.png")  # to be looked at
        # An example may draw other levels of detail without the optional libraries.
        percent = read_expected(ROOT / example / "expected.txt").web_percent
        native = self.linux / "tests/examples" / f"{example.name}.png"
        self.compare(png, native, f"{percent}%")

    def check_arguments(self) -> None:
        viewer = Path("examples/model_viewer")
        shutil.copytree(ROOT / viewer, FOREIGN)
        self.photograph(viewer, "own.png")
        self.photograph(viewer, "named.png", f"{FOREIGN}\\lighthouse.obj")
        self.compare("own.png", "named.png")

    def check_unchanged_program(self) -> None:
        Path("a.frag").write_text(SHADERTOY.format("vec4(1, .4, .2, 1)"))
        self.on_linux("view", "a.frag", "--size", "32x32", "--out", f"{WESTERN}.png")
        run(
            "wine",
            self.windows / "tests/windows/program.exe",
            f"{WESTERN}.png",
            TUKOR_HEADLESS="1",
            TUKOR_FRAMES="1",
            TUKOR_SCREENSHOT="out.png",
        )
        self.compare("out.png", f"{WESTERN}.png")

    def check_view_and_compare(self) -> None:
        shader, png = f"{FOREIGN}.frag", f"{FOREIGN}.png"
        Path(shader).write_text(SHADERTOY.format("vec4(at / 32., 0, 1)"))
        self.on_linux("view", shader, "--size", "32x32", "--out", "linux.png")
        self.on_windows("view", shader, "--size", "32x32", "--out", png)
        self.on_windows("compare", png, "linux.png")
        self.on_windows("view", "torus", "--size", "32x32", "--out", f"{WESTERN}.png")
        self.on_windows("compare", png, f"{WESTERN}.png", status=1)

    def check_new_and_reflect(self) -> None:
        self.on_windows("new", f"{FOREIGN}\\week1")
        self.on_linux("new", "week1")
        for file in Path("week1").iterdir():
            same = Path(FOREIGN, file).read_bytes() == file.read_bytes()
            require(same, f"tukor new writes another {file.name}")
        pair = [f"{FOREIGN}/week1/{name}" for name in ("trafo.vert", "lit.frag")]
        listed = self.on_windows("reflect", *pair)
        require(listed == self.on_linux("reflect", *pair), f"it lists:\n{listed}")

    def check_messages(self) -> None:
        message = self.on_windows("compare", f"{FOREIGN}.png", "b.png", status=2)
        require(f'"{FOREIGN}.png"' in message, f"the name is not in: {message}")


def passes(name: str, check: Callable[[], None]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            check()
            print(f"passed: {name}", flush=True)
            return True
        except (Fault, OSError) as fault:
            print(f"FAILED: {name}: {fault}", flush=True)
            return False
        finally:
            os.chdir(ROOT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("linux", "windows"):
        parser.add_argument(name, type=lambda text: Path(text).resolve())
    parser.add_argument("examples", nargs="*", help="only these; all by default")
    arguments = parser.parse_args()
    builds = Builds(arguments.linux, arguments.windows)
    checks: dict[str, Callable[[], None]] = {
        "a path as an example's argument": builds.check_arguments,
        "raw GL, the console and the code page": builds.check_unchanged_program,
        "tukor view and compare": builds.check_view_and_compare,
        "tukor new and reflect": builds.check_new_and_reflect,
        "a path in a message": builds.check_messages,
    }
    found = {example.name: example for example in builds.examples()}
    for name in arguments.examples or found:
        checks[name] = partial(builds.check_example, found[name])
    failures = [passes(*check) for check in checks.items()].count(False)
    print(f"{len(checks)} checks under Wine, of which {failures} failed")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
