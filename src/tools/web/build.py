#!/usr/bin/env python3
"""Builds examples, or a project of your own, for the browser."""

import argparse
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Optional, Union

import pages

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]

sys.path.append(str(ROOT / "examples"))
import catalog  # noqa: E402

NATIVE_ONLY_FEATURES = ("egl", "assimp", "meshoptimizer", "draco", "webp", "openmp")

# Stands in for the meson.build of a folder that has only C files.
PLAIN_PROJECT = """project('program', 'c')
executable({name}, {sources}, dependencies: dependency('tukor'))
"""


PACKAGE = """Name: tukor
Description: Tukor for the web
Version: {version}
Cflags: {includes}
Libs: {library}
"""


def say(text: str) -> None:
    print(f"web: {text}", file=sys.stderr, flush=True)


def run(*command: Union[str, Path], quiet: bool = False) -> None:
    environment = dict(os.environ)
    # Debian's Emscripten keeps its JavaScript optimiser's modules here.
    folders = [environment.get("NODE_PATH"), "/usr/share/nodejs"]
    environment["NODE_PATH"] = os.pathsep.join(filter(None, folders))
    # emcc starts Python for every file, and a version manager's `python3` is slow to start.
    environment.setdefault("EMSDK_PYTHON", sys.executable)
    output = subprocess.PIPE if quiet else sys.stderr.fileno()
    result = subprocess.run(command, env=environment, stdout=output, text=True)
    if result.returncode != 0:
        sys.exit(f"{result.stdout or ''}web: {command[0]} failed")


def quoted(text: Union[str, Path]) -> str:
    """As a Meson string."""
    return "'" + str(text).replace("\\", "\\\\").replace("'", "\\'") + "'"


def write_if_changed(path: Path, text: str) -> bool:
    if path.exists() and path.read_text("utf-8") == text:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return True


def configure(
    source: Path, build: Path, packages: Path, *options: str, again: bool = False
) -> None:
    """`packages` is all that pkg-config may search: this machine's libraries cannot be linked."""
    if (build / "build.ninja").exists():
        run("ninja", "-C", build, "build.ninja", quiet=True)
        if again:
            run("meson", "setup", "--reconfigure", build, source, quiet=True)
        return
    say(f"configuring {build}")
    search_path = build.with_name(f"{build.name}.ini")
    write_if_changed(
        search_path, f"[properties]\npkg_config_libdir = {quoted(packages)}\n"
    )
    cross_files = [
        f"--cross-file={path}" for path in (HERE / "emscripten.ini", search_path)
    ]
    run("meson", "setup", *cross_files, *options, build, source, quiet=True)


def introspect(build: Path, subject: str) -> Any:
    return json.loads((build / f"meson-info/intro-{subject}.json").read_text("utf-8"))


def list_programs(build: Path) -> dict[str, Path]:
    """Maps the name of each executable, outside any subproject, to its script."""
    return {
        target["name"]: Path(target["filename"][0])
        for target in introspect(build, "targets")
        if target["type"] == "executable" and not target["subproject"]
    }


def make(build: Path, outputs: list[Path]) -> None:
    run("ninja", "-C", build, *(path.relative_to(build) for path in outputs))


def configure_tukor(work: Path) -> Path:
    build = work / "tukor"
    # Meson does not notice a new example's folder.
    examples = "\n".join(map(str, catalog.find_examples()))
    has_new_examples = write_if_changed(work / "examples.txt", examples)
    options = [f"-D{feature}=disabled" for feature in NATIVE_ONLY_FEATURES]
    configure(ROOT, build, work / "no-packages", *options, again=has_new_examples)
    return build


def build_examples(work: Path, names: list[str]) -> Path:
    """Builds those named, or all that run on the web. Returns the folder of their pages."""
    folders = {folder.name: folder for folder in catalog.find_examples()}
    for name in names:
        if name not in folders:
            sys.exit(
                f'web: "{name}" is neither an example nor a folder; see ./run list'
            )
    build = configure_tukor(work)
    programs = list_programs(build)
    for name in names:
        if name not in programs:
            sys.exit(f"web: {name} needs something that only the desktop has")
    chosen = names or [name for name in folders if name in programs]
    make(build, [programs[name] for name in chosen])

    site = work / "site"
    in_gallery = len(names) != 1
    for name in chosen:
        assets = catalog.find_assets(folders[name])
        pages.write_page(site / name, programs[name], assets, in_gallery)
    if in_gallery:
        pages.write_gallery(site, ROOT, [folders[name] for name in chosen])
    return site if in_gallery else site / names[0]


def build_package(work: Path) -> Path:
    """Builds the library. Returns a folder with a tukor.pc that points at it."""
    build = configure_tukor(work)
    target = next(t for t in introspect(build, "targets") if t["name"] == "tukor")
    library = Path(target["filename"][0])
    make(build, [library])

    flags = target["target_sources"][0]["parameters"]
    folders = [build / re.sub("^-(I|isystem)", "", flag) for flag in flags]
    public = [f for f in folders if (f / "cglm").is_dir() or f == ROOT / "include"]
    text = PACKAGE.format(
        version=introspect(build, "projectinfo")["version"],
        includes=shlex.join(f"-I{folder}" for folder in public),
        library=shlex.quote(str(library)),
    )
    write_if_changed(work / "packages/tukor.pc", text)
    return work / "packages"


def find_project_files(project: Path, work: Path) -> list[Path]:
    """Leaves out hidden files, subprojects and build folders."""
    files = []
    for parent, folders, names in os.walk(project):
        is_build = bool({"meson-private", "CMakeFiles"} & set(folders))
        if is_build or Path(parent) == work or "program.wasm" in names:
            folders.clear()
            continue
        folders[:] = [f for f in folders if f[0] != "." and f != "subprojects"]
        files += [Path(parent, name) for name in names if name[0] != "."]
    return sorted(files)


def write_plain_project(project: Path, files: list[Path], folder: Path) -> Path:
    sources = [quoted(path) for path in files if path.suffix == ".c"]
    if not sources:
        sys.exit(f"web: {project} holds neither a meson.build nor a C file")
    text = PLAIN_PROJECT.format(name=quoted(project.name), sources=", ".join(sources))
    write_if_changed(folder / "meson.build", text)
    return folder


def choose_program(programs: dict[str, Path], wanted: Optional[str]) -> Path:
    if wanted is None and len(programs) == 1:
        return next(iter(programs.values()))
    if wanted is None or wanted not in programs:
        sys.exit(f"web: name a program with --program: {', '.join(programs) or 'none'}")
    return programs[wanted]


def build_project(work: Path, project: Path, wanted: Optional[str]) -> Path:
    """Returns the folder of its page."""
    files = find_project_files(project, work)
    # Two projects may have one name.
    folder = work / "projects" / hashlib.sha256(os.fsencode(project)).hexdigest()[:8]
    source = project
    if not (project / "meson.build").exists():
        source = write_plain_project(project, files, folder / "source")

    configure(source, folder / "build", build_package(work))
    script = choose_program(list_programs(folder / "build"), wanted)
    make(folder / "build", [script])

    assets = {
        path.relative_to(project): path for path in files if catalog.is_asset(path)
    }
    pages.write_page(folder / "site", script, assets)
    return folder / "site"


def serve(folder: Path, port: Optional[int]) -> None:
    with pages.listen(folder, port) as server:
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        say("open that address in a browser; Ctrl+C stops the server")
        server.serve_forever()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run web", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="an example, or the folder of your project; several examples, or none "
        "for all of them, make a gallery",
    )
    parser.add_argument(
        "--serve",
        action=argparse.BooleanOptionalAction,
        help="serve the result on loopback (the default for one program)",
    )
    parser.add_argument("--port", type=int, help="default: 8000, or any that is free")
    parser.add_argument("--program", help="which, if your project builds several")
    parser.add_argument("--out", type=Path, help="also copy the pages to this folder")
    arguments = parser.parse_args()
    if not 0 <= (arguments.port or 0) <= 65535:
        parser.error("--port must be from 0 to 65535")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    for tool in ("emcc", "meson", "ninja"):
        if not shutil.which(tool):
            sys.exit(f"web: {tool} is not on the PATH; see doc/web.md")
    work = Path(os.environ.get("TUKOR_BUILD_DIR") or ROOT / "build").resolve() / "web"

    names = arguments.names
    is_example = any(names == [folder.name] for folder in catalog.find_examples())
    if len(names) == 1 and not is_example and Path(names[0]).is_dir():
        site = build_project(work, Path(names[0]).resolve(), arguments.program)
    else:
        site = build_examples(work, names)
    if arguments.out:
        site = shutil.copytree(site, arguments.out, dirs_exist_ok=True)
    say(f"the pages are in {site}")

    if arguments.serve or (arguments.serve is None and len(names) == 1):
        serve(site, arguments.port)
    elif arguments.serve is None:
        say("any web server can serve them, as can ./run web --serve")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"web: {error}")
