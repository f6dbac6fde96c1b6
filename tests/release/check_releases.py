"""Checks that a build keeps the promises of every release in releases.txt."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Union

from declarations import list_declarations
from stock_shaders import list_new_inputs, list_offers

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LIBRARIES = ("src/libtukor.so", "src/inspect/libtukor-inspect.so")
SAMPLE_FOLDERS = ("examples", "tests/cases/materials", "tests/cases/scenes")


class Failure(Exception):
    pass


def run(*command: Union[str, Path]) -> str:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        raise Failure(f"{shlex.join(map(str, command))}\n{result.stderr.rstrip()}")
    return result.stdout


@dataclass
class Build:
    """Today's libraries, in a Meson build folder."""

    folder: Path

    def flags(self, which: str) -> list[str]:
        package = self.folder / "meson-uninstalled" / "tukor-inspect-uninstalled.pc"
        search = f"PKG_CONFIG_PATH={package.parent}"
        return shlex.split(run("env", search, "pkg-config", which, package))

    def compile(self, sources: list[Path], program: Path) -> Path:
        program.parent.mkdir(parents=True, exist_ok=True)
        rpaths = [f"-Wl,-rpath,{(self.folder / name).parent}" for name in LIBRARIES]
        options = ["-std=c11", "-pedantic-errors", *self.flags("--cflags"), *rpaths]
        run("cc", *options, *sources, "-o", program, *self.flags("--libs"))
        return program


@dataclass
class Release:
    commit: str
    work: Path

    @property
    def tree(self) -> Path:
        return self.work / "tree"

    @property
    def records(self) -> Path:
        """What the release's own build gave, which git history does not hold."""
        return HERE / self.commit

    def extract(self) -> None:
        git = ("git", "-C", ROOT)
        try:
            run(*git, "cat-file", "-e", f"{self.commit}^{{commit}}")
        except Failure:
            sys.exit(
                f"The release {self.commit} is not in this checkout's git history. "
                "In a shallow clone, run `git fetch --unshallow` first."
            )
        shutil.rmtree(self.work, ignore_errors=True)
        self.tree.mkdir(parents=True)
        run(*git, "archive", "--output", self.work / "tree.tar", self.commit)
        run("tar", "-xf", self.work / "tree.tar", "-C", self.tree)

    def check_picture(self, build: Build, program: Path, expected: Path) -> None:
        """The release's own script knows what its expected.txt means."""
        script = self.tree / "tests/examples/check_example.py"
        decoder = build.folder / "tests/examples/decode"
        run(sys.executable, script, program, expected, decoder, self.work)


def require_all(released: set[str], current: set[str], what: str) -> str:
    if not released:
        raise Failure(f"the release seems to have no {what}")
    if gone := sorted(released - current):
        raise Failure("\n".join(f"gone or changed: {name}" for name in gone))
    return f"{len(released)} {what}"


# ---- The checks. Each returns what it has checked, or raises a Failure.


def check_symbols(release: Release, build: Build, library: Path) -> str:
    record = release.records / f"{library.stem}.symbols"
    current = run("nm", "-D", "--defined-only", "-j", build.folder / library)
    released = set(record.read_text("utf-8").split())
    return require_all(released, set(current.split()), f"symbols of {library.name}")


def check_headers(release: Release, build: Build) -> str:
    flags = build.flags("--cflags")
    # The GL loader is generated, so the release gets today's, which needs a macro of today's api.h.
    released = list_declarations(
        release.tree / "include", [*flags, "-DTKR_DATA_=extern"]
    )
    current = list_declarations(ROOT / "include", flags)
    return require_all(released, current, "declarations")


def check_shaders(release: Release, build: Build) -> str:
    files = (release.tree / "shaders").iterdir()
    names = {f"tukor/{path.name}" for path in files if path.name != "meson.build"}
    program = build.compile([HERE / "find_shaders.c"], release.work / "find_shaders")
    missing = set(run(program, *names, "tukor/no_such.frag").split())
    if "tukor/no_such.frag" not in missing:
        raise Failure("find_shaders does not notice a missing shader")
    return require_all(names, names - missing, "shaders")


def check_shader_interfaces(release: Release, build: Build) -> str:
    released, current = release.tree / "shaders", ROOT / "shaders"
    if inputs := sorted(list_new_inputs(released, current)):
        raise Failure("\n".join(f"newly needed: {name}" for name in inputs))
    return require_all(list_offers(released), list_offers(current), "names in shaders")


def check_example(release: Release, build: Build, folder: Path) -> str:
    source = release.tree / "examples" / folder
    program = release.work / "examples" / folder / folder.name
    build.compile(sorted(source.glob("*.c")), program)
    release.check_picture(build, program, source / "expected.txt")
    return f"the example {folder.name}"


def find_losses(original: Any, copy: Any, place: str) -> Iterator[str]:
    if isinstance(original, dict) and isinstance(copy, dict):
        for key in original:
            yield from find_losses(original[key], copy.get(key), f"{place}.{key}")
    elif original != copy:
        yield f"{place} was {original}, but is saved as {copy}"


def draw_and_copy(
    release: Release, build: Build, file: Path, kind: str, record: str
) -> Path:
    """Holds the file's picture against a record, and returns the copy that was saved."""
    copy = file.with_suffix(".copy")
    arguments = shlex.join(["arguments", str(file), str(copy)])
    pixels = (release.records / record).read_text("utf-8")
    program = release.work / f"{kind}s" / file.stem
    build.compile([HERE / f"draw_{kind}.c"], program)
    expected = program.with_suffix(".txt")
    expected.write_text(f"{arguments}\n{pixels}", "utf-8")
    release.check_picture(build, program, expected)
    return copy


def check_scene(release: Release, build: Build, file: Path) -> str:
    draw_and_copy(release, build, file, "scene", f"scene-{file.stem}.txt")
    return f"the scene file {file.name}"


def check_material(release: Release, build: Build, file: Path) -> str:
    """The file was loaded whole if the library can save all of it again."""
    copy = draw_and_copy(release, build, file, "material", f"{file.stem}.txt")
    original, saved = (json.loads(path.read_text("utf-8")) for path in (file, copy))
    del original["version"]
    if losses := list(find_losses(original, saved, file.stem)):
        raise Failure("\n".join(losses))
    return f"the material file {file.name}"


# ---- Running them


def place_examples(release: Release) -> list[Path]:
    catalog = (sys.executable, release.tree / "examples/catalog.py")
    (release.work / "examples").mkdir()
    run(*catalog, "place", release.work / "examples/assets.stamp")
    return [Path(folder) for folder in run(*catalog, "list").split()]


def find_samples(release: Release, kind: str) -> list[Path]:
    folders = [release.tree / name for name in SAMPLE_FOLDERS]
    files = sorted(file for folder in folders for file in folder.rglob("*.json"))
    return [file for file in files if f'"tukor-{kind}"'.encode() in file.read_bytes()]


def count_failures(release: Release, build: Build) -> int:
    def fails(check: tuple[Any, ...]) -> bool:
        function, *subject = check
        try:
            print(f"{release.commit} kept: {function(release, build, *subject)}")
        except (Failure, OSError, subprocess.CalledProcessError) as failure:
            print(f"{release.commit} FAILED {function.__name__}: {failure}")
            return True
        return False

    checks: list[tuple[Any, ...]] = [(check_headers,), (check_shaders,)]
    checks += [(check_shader_interfaces,)]
    checks += [(check_symbols, Path(library)) for library in LIBRARIES]
    checks += [(check_material, file) for file in find_samples(release, "material")]
    checks += [(check_scene, file) for file in find_samples(release, "scene")]
    checks += [(check_example, folder) for folder in place_examples(release)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return sum(pool.map(fails, checks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, meaning in (("build", "a finished build"), ("work", "a scratch folder")):
        parser.add_argument(name, type=lambda text: Path(text).resolve(), help=meaning)
    arguments = parser.parse_args()

    commits = shlex.split((HERE / "releases.txt").read_text("utf-8"), comments=True)
    releases = [Release(commit, arguments.work / commit) for commit in commits]
    for release in releases:
        release.extract()
    failures = sum(count_failures(each, Build(arguments.build)) for each in releases)
    sys.exit(f"{failures} of the checks failed" if failures else None)


if __name__ == "__main__":
    main()
