"""Builds examples and a user's project for the web, and drives them in headless Chromium."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Union
from urllib.parse import urlencode

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

sys.path.append(str(ROOT / "tests/examples"))
from check_example import read_expected  # noqa: E402

# Linking takes most of the time, so only these are checked unless more are asked for.
FIRST_EXAMPLE = "solid_color"
USUAL_EXAMPLES = [FIRST_EXAMPLE, "textured"]


def run(*command: Union[str, Path], **variables: str) -> None:
    if subprocess.run(command, env=os.environ | variables).returncode != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")


def find_tool(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"the web tests need {names[0]}")


def install_playwright(work: Path) -> None:
    wanted = (HERE / "package.json").read_bytes()
    installed = work / "package.json"
    if (work / "node_modules").exists() and installed.read_bytes() == wanted:
        return
    installed.write_bytes(wanted)
    quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
    run(find_tool("npm"), "install", "--prefix", work, *quietly)


def serve(servers: ExitStack, work: Path, names: list[str]) -> str:
    """Does what `./run web NAME...` does for a user. Returns the address."""
    server = subprocess.Popen(
        [sys.executable, ROOT / "src/app/web/build.py", "--serve", "--port=0", *names],
        env=os.environ | {"TUKOR_BUILD_DIR": str(work), "CFLAGS": "-Werror"},
        stdout=subprocess.PIPE,
        text=True,
    )
    servers.enter_context(server)
    servers.callback(server.terminate)
    assert server.stdout
    return server.stdout.readline().strip() or sys.exit("the web build failed")


def build_natively(build: Path, folders: list[Path]) -> list[Path]:
    features = ["-Dauto_features=disabled", "-Degl=enabled", "-Dexamples=enabled"]
    again = ["--reconfigure"] if (build / "build.ninja").exists() else []
    run("meson", "setup", *again, "--buildtype=plain", *features, build, ROOT)
    programs = [folder.relative_to(ROOT) / folder.name for folder in folders]
    run("ninja", "-C", build, *programs)
    return [build / program for program in programs]


def plan_example(folder: Path, program: Path, pictures: Path) -> dict[str, str]:
    """Takes the native picture, and says how to take the same one in the browser."""
    expected = read_expected(folder / "expected.txt")
    variables = {"TUKOR_FRAMES": str(expected.frames), "TUKOR_STRICT": "1"}
    native = str(pictures / f"{folder.name}-native.png")
    run(
        program,
        *expected.arguments,
        TUKOR_HEADLESS="1",
        TUKOR_SCREENSHOT=native,
        **variables,
    )
    query = urlencode(variables | {"argument": expected.arguments}, doseq=True)
    return {
        "name": folder.name,
        "address": f"{folder.name}/?{query}",
        "nativePicture": native,
        "webPicture": str(pictures / f"{folder.name}-web.png"),
    }


def plan_examples(work: Path, names: list[str]) -> list[dict[str, str]]:
    """With no names, takes all that the web build made."""
    mains = sorted((ROOT / "examples").rglob("main.c"))
    names = names or [path.name for path in (work / "web/site").iterdir()]
    folders = [main.parent for main in mains if main.parent.name in names]
    programs = build_natively(work / "native", folders)
    pictures = work / "pictures"
    pictures.mkdir(exist_ok=True)
    return [plan_example(*pair, pictures) for pair in zip(folders, programs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for builds and pictures")
    parser.add_argument("more", nargs="*", metavar="NAME", help="further examples")
    parser.add_argument("--all", action="store_true", help="check every example")
    arguments = parser.parse_args()
    names = [] if arguments.all else sorted({*USUAL_EXAMPLES, *arguments.more})
    work = arguments.folder.resolve()
    work.mkdir(parents=True, exist_ok=True)

    chromium = os.environ.get("CHROMIUM") or find_tool("chromium", "chromium-browser")
    install_playwright(work)
    with ExitStack() as servers:
        plan = {
            "chromium": chromium,
            "firstExample": FIRST_EXAMPLE,
            "gallery": serve(servers, work, names),
            "probe": serve(servers, work, [str(HERE / "probe")]),
            "examples": plan_examples(work, names),
        }
        (work / "plan.json").write_text(json.dumps(plan), "utf-8")
        tests = [HERE / "examples.js", HERE / "page.js"]
        run(find_tool("node"), "--test", *tests, TUKOR_WEB_PLAN=str(work / "plan.json"))


if __name__ == "__main__":
    main()
