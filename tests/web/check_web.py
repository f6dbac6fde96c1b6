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

FIRST_EXAMPLE = "solid_color"
CONSUMER = ROOT / "tests/package/consumer"
RANDOM_SCENES = ROOT / "tests/render/random_scene"

# Optimising takes five sixths of a link, so only the first example, whose size counts, gets it.
QUICK_LINK = {"EMCC_CFLAGS": "-O1"}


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


def run_web(work: Path, *arguments: str, **variables: str) -> "subprocess.Popen[str]":
    """Starts `./run web` as a user does, but with warnings as errors."""
    variables |= {
        "TUKOR_BUILD_DIR": str(work),
        "TUKOR_INSTALL": "0",
        "CFLAGS": "-Werror",
    }
    return subprocess.Popen(
        [ROOT / "run", "web", *arguments],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        text=True,
    )


def serve(servers: ExitStack, work: Path, names: list[str], **variables: str) -> str:
    """Returns the address."""
    server = run_web(work, "--serve", "--port=0", *names, **variables)
    servers.enter_context(server)
    servers.callback(server.terminate)
    assert server.stdout
    return server.stdout.readline().strip() or sys.exit("the web build failed")


def plan_example(folder: Path, native: Path, pictures: Path) -> dict[str, object]:
    """Says how to take the picture in the browser that the native tests took."""
    expected = read_expected(folder / "expected.txt")
    native_picture = native / "tests/examples" / f"{folder.name}.png"
    if not native_picture.exists():
        sys.exit(f"{native_picture} is missing; run the native tests first")
    query = {
        "TUKOR_FRAMES": expected.frames,
        "TUKOR_STRICT": 1,
        "argument": expected.arguments,
    }
    return {
        "name": folder.name,
        "address": f"{folder.name}/?{urlencode(query, doseq=True)}",
        "tolerance": expected.web_percent / 100,
        "nativePicture": str(native_picture),
        "webPicture": str(pictures / f"{folder.name}.png"),
    }


def plan_examples(native: Path, work: Path) -> list[dict[str, object]]:
    """For all that the web build made."""
    folders = [main.parent for main in sorted((ROOT / "examples").rglob("main.c"))]
    return [
        plan_example(folder, native, work / "pictures")
        for folder in folders
        if (work / "web/site" / folder.name).exists()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", type=Path, help="a build folder whose tests have run")
    parser.add_argument("folder", type=Path, help="for web builds and pictures")
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these examples")
    arguments = parser.parse_args()
    names = arguments.names and sorted({FIRST_EXAMPLE, "textured", *arguments.names})
    work = arguments.folder.resolve()
    work.mkdir(parents=True, exist_ok=True)

    chromium = os.environ.get("CHROMIUM") or find_tool("chromium", "chromium-browser")
    install_playwright(work)
    shutil.rmtree(work / "web/site", ignore_errors=True)
    with ExitStack() as servers:
        plan = {
            "chromium": chromium,
            "firstExample": FIRST_EXAMPLE,
            "single": serve(servers, work, [FIRST_EXAMPLE]),
            "gallery": serve(servers, work, names, **QUICK_LINK),
            "probe": serve(servers, work, [str(HERE / "probe")], **QUICK_LINK),
            "randomScenes": serve(servers, work, [str(RANDOM_SCENES)], **QUICK_LINK),
            "mesonProject": serve(servers, work, [str(CONSUMER)], **QUICK_LINK),
            "examples": plan_examples(arguments.native.resolve(), work),
        }
        (work / "plan.json").write_text(json.dumps(plan), "utf-8")
        node = [find_tool("node"), "--test", "--test-reporter=spec"]
        tests = [HERE / "examples.js", HERE / "page.js"]
        run(*node, *tests, TUKOR_WEB_PLAN=str(work / "plan.json"))


if __name__ == "__main__":
    main()
