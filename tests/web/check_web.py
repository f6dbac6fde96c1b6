"""Builds examples and a user's project for the web, and drives them in headless Chromium."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Optional, Union
from urllib.parse import urlencode

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

sys.path.append(str(ROOT / "tests/examples"))
from check_example import read_expected  # noqa: E402

FIRST_EXAMPLE = "solid_color"
CONSUMER = ROOT / "tests/package/consumer"
RANDOM_SCENES = ROOT / "tests/render/random_scene"
HOMEWORK_NAME = '<b id="planted">tükör & co'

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


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"failed: {fault}")


def run_web(
    work: Path,
    *arguments: str,
    errors: Optional[IO[str]] = None,
    variables: dict[str, str],
) -> "subprocess.Popen[str]":
    """Starts `./run web` as a user does, but with warnings as errors."""
    variables = variables | {
        "TUKOR_BUILD_DIR": str(work),
        "TUKOR_INSTALL": "0",
        "CFLAGS": "-Werror",
    }
    return subprocess.Popen(
        [ROOT / "run", "web", *arguments],
        env=os.environ | variables,
        cwd=work,
        stdout=subprocess.PIPE,
        stderr=errors,
        text=True,
    )


def serve(servers: ExitStack, work: Path, names: list[str], **variables: str) -> str:
    """Returns the address."""
    server = run_web(work, "--serve", "--port=0", *names, variables=variables)
    servers.enter_context(server)
    servers.callback(server.terminate)
    assert server.stdout
    return server.stdout.readline().strip() or sys.exit("the web build failed")


def publish(work: Path, project: Path, out: Path, status: int = 0) -> str:
    """Returns what the packager said. It ends only if --out starts no server."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as errors:
        arguments = str(project), f"--out={out}"
        with run_web(work, *arguments, errors=errors, variables=QUICK_LINK) as packager:
            assert packager.stdout
            if packager.stdout.readline():  # an address
                packager.terminate()
        errors.seek(0)
        said = errors.read()
    require(packager.returncode == status, f"the status is not {status}:\n{said}")
    return said


def copy_homework(work: Path) -> Path:
    """With an odd name, its assets behind a link, and files that the web cannot load."""
    course = work / "course"
    shutil.rmtree(course, ignore_errors=True)
    project = course / HOMEWORK_NAME
    shutil.copytree(HERE / "homework", project)
    (project / "assets").rename(course / "assets")
    (project / "assets").symlink_to("../assets")
    shutil.copy(HERE / "probe/models/green.gltf", project)
    (project / "robot.fbx").write_text("Kaydara FBX Binary")
    (project / "scan.png").write_text("II* is how a TIFF file starts")
    (project / "crate.obj").write_text(
        "mtllib crate.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
    )
    (project / "index.html").write_text("mine")
    return project


def check_publishing(work: Path, project: Path, uploads: list[Path]) -> None:
    """Leaves two uploads, which differ in a shader."""
    said = publish(work, project, project, status=1)
    require((project / "index.html").read_text() == "mine", "index.html is lost")
    faults = re.findall(r'warning: "(.*?)" will (not load|load only in part)', said)
    expected = {
        "crate.obj": "load only in part",
        "robot.fbx": "not load",
        "scan.png": "not load",
    }
    require(dict(faults) == expected, f"these are the wrong warnings:\n{said}")

    (project / "index.html").unlink()
    publish(work, project, uploads[0])
    for path in set(project.iterdir()) - {project / "assets"}:
        for private in (project.parent.name + "/", str(ROOT), f"../{ROOT.name}/"):
            require(private.encode() not in path.read_bytes(), f"{path} has {private}")

    shader = project / "assets/paint.frag"
    text = shader.read_text("utf-8")
    shader.write_text(text.replace("color.rgb", "color.bgr"), "utf-8")
    publish(work, project, uploads[1])
    shader.write_text(text, "utf-8")
    manifests = [json.loads((u / "manifest.json").read_bytes()) for u in uploads]
    first, second = ([file["path"] for file in m["files"]] for m in manifests)
    require(first == second, f"the assets were {first}, and then {second}")


def check_gallery_is_kept(work: Path, names: list[str]) -> None:
    def build(*names: str) -> None:
        with run_web(work, "--no-serve", *names, variables=QUICK_LINK) as packager:
            require(packager.wait() == 0, f"./run web {' '.join(names)}")

    def contents() -> dict[Path, bytes]:
        folder = work / "web" / ("selection" if names else "site")
        return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    build(*names)
    before = contents()
    build(FIRST_EXAMPLE)
    require(before and contents() == before, "one example has changed the gallery")


def plan_homework(servers: ExitStack, work: Path) -> dict[str, object]:
    project = copy_homework(work)
    uploads = [project, project / "public"]
    check_publishing(work, project, uploads)
    return {
        "address": serve(servers, work, [str(project)], **QUICK_LINK),
        "name": HOMEWORK_NAME,
        "shader": str(project / "assets/paint.frag"),
        "uploads": list(map(str, uploads)),
    }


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
        if (work / "gallery" / folder.name).exists()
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
    shutil.rmtree(work / "gallery", ignore_errors=True)
    # This is the shell that `tukor new` asks for.
    os.environ["PKG_CONFIG_PATH"] = str(
        arguments.native.resolve() / "meson-uninstalled"
    )
    with ExitStack() as servers:
        plan = {
            "chromium": chromium,
            "firstExample": FIRST_EXAMPLE,
            "single": serve(servers, work, [FIRST_EXAMPLE]),
            "gallery": serve(servers, work, ["--out=gallery", *names], **QUICK_LINK),
            "probe": serve(servers, work, [str(HERE / "probe")], **QUICK_LINK),
            "sound": serve(servers, work, [str(HERE / "sound")], **QUICK_LINK),
            "randomScenes": serve(servers, work, [str(RANDOM_SCENES)], **QUICK_LINK),
            "mesonProject": serve(servers, work, [str(CONSUMER)], **QUICK_LINK),
            "homework": plan_homework(servers, work),
            "examples": plan_examples(arguments.native.resolve(), work),
        }
        check_gallery_is_kept(work, names)
        (work / "plan.json").write_text(json.dumps(plan), "utf-8")
        node = [find_tool("node"), "--test", "--test-reporter=spec"]
        files = ("devices.js", "examples.js", "page.js", "publishing.js", "sound.js")
        tests = [HERE / file for file in files]
        run(*node, *tests, TUKOR_WEB_PLAN=str(work / "plan.json"))


if __name__ == "__main__":
    main()
