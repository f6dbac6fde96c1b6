"""Copies a student's folder, finds the programs in it, and builds them."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Union

import limited_run
from limited_run import Excess, Limits

CPP_SUFFIXES = {".cc", ".cpp", ".cxx"}
SKIPPED_NAMES = {".git", ".cache", ".vs", "__MACOSX"}
BUILD_MARKS = ("meson-private", "CMakeFiles")
PROJECT_MARKS = ("meson.build", "CMakeLists.txt")

COMMENT = re.compile(rb'"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', re.DOTALL)
MAIN = re.compile(rb"\bmain\s*\([^;{]*\)\s*\{")
INCLUDE = re.compile(rb'^\s*#\s*include\s*"(?:[^"]*/)?([^"/]*)"', re.MULTILINE)


class BuildFailure(Exception):
    def __init__(self, summary: str, log: str = "") -> None:
        super().__init__(summary)
        self.log = log


@dataclass(frozen=True)
class Tools:
    """How this machine builds against Tukor."""

    environment: dict[str, str]
    flags: list[str]  # for the compiler and the linker
    limits: Limits

    def run(self, command: Sequence[Union[str, Path]], folder: Path) -> None:
        outcome = limited_run.run(command, folder, self.environment, self.limits)
        log = f"{outcome.output}{outcome.errors}"
        if outcome.excess:
            what = "time" if outcome.excess is Excess.TIME else "memory"
            raise BuildFailure(f"The build took too much {what}.", log)
        if outcome.status != 0:
            first = re.search(
                r"^.*(error:|ERROR:|undefined ref|multiple def).*", log, re.M
            )
            raise BuildFailure(first[0].strip() if first else "The build failed.", log)


@dataclass(frozen=True)
class Program:
    name: str
    command: list[Union[str, Path]]  # builds it
    executable: Path
    folder: Path  # where it is built and run
    source_folder: Path


# ---- The copy


def is_build_folder(folder: Path) -> bool:
    def has_any(names: Sequence[str]) -> bool:
        return any(os.path.exists(folder / name) for name in names)

    return has_any(BUILD_MARKS) and not has_any(PROJECT_MARKS)


def copy_folder(source: Path, copy: Path) -> None:
    """Without old builds, and with new dates and permissions, since archives bring odd ones."""
    copy.mkdir()
    for path in source.iterdir():
        if path.name in (*SKIPPED_NAMES, *BUILD_MARKS) or path.name.startswith("._"):
            continue
        if path.is_symlink():
            (copy / path.name).symlink_to(os.path.realpath(path))
        elif path.is_dir() and not is_build_folder(path):
            copy_folder(path, copy / path.name)
        elif path.is_file():
            shutil.copyfile(path, copy / path.name)
            (copy / path.name).chmod(0o600 | path.stat().st_mode & 0o100)


def list_files(top: Path) -> list[Path]:
    """The least deep ones first."""
    files = [Path(folder, name) for folder, _, names in os.walk(top) for name in names]
    return sorted(
        filter(os.path.isfile, files), key=lambda path: (len(path.parts), path)
    )


def gather_assets(program: Program, top: Path) -> None:
    """Students start a program from any folder between its source and the top, so it sees them all."""
    for folder in (program.source_folder, *program.source_folder.parents):
        if not folder.is_relative_to(top):
            break
        for path in folder.iterdir():
            if not os.path.lexists(program.folder / path.name):
                (program.folder / path.name).symlink_to(path)


# ---- Meson projects


def rename_plainly(folder: Path, top: Path) -> Path:
    """Meson refuses some names that archives give to folders. Returns the new path."""
    renamed = top
    for name in folder.relative_to(top).parts:
        renamed = (renamed / name).rename(renamed / "tukor-project")
    return renamed


def find_meson_programs(root: Path, tools: Tools) -> list[Program]:
    # The usual place, for programs that look for "../shader.frag" beside themselves.
    build = root / ("tukor-build" if os.path.lexists(root / "build") else "build")
    tools.run(["meson", "setup", "--wrap-mode=nodownload", build.name], root)
    targets = json.loads((build / "meson-info/intro-targets.json").read_bytes())
    # These may be assets. The other executables are left out, since one of them may be broken.
    generated = [
        Path(path)
        for target in targets
        if target["type"] == "custom" and target["build_by_default"]
        for path in target["filename"]
    ]
    programs = []
    for target in targets:
        if target["type"] != "executable" or target["subproject"]:
            continue
        executable = Path(target["filename"][0])
        sources = [
            Path(path)
            for group in target["target_sources"]
            for path in group.get("sources", [])
        ]
        main = next(filter(has_main, sources), Path(target["defined_in"]))
        outputs = [path.relative_to(build) for path in (executable, *generated)]
        command: list[Union[str, Path]] = [
            "ninja",
            "-C",
            build.name,
            "-j2",
            "--",
            *outputs,
        ]
        programs.append(Program(target["name"], command, executable, root, main.parent))
    return programs


# ---- Folders of C files


def has_main(path: Path) -> bool:
    return path.is_file() and bool(MAIN.search(COMMENT.sub(b"", path.read_bytes())))


def list_sources(files: list[Path]) -> list[Path]:
    """Leaves out those that another file includes."""
    sources = [path for path in files if path.suffix in {".c", *CPP_SUFFIXES}]
    included = {name for path in sources for name in INCLUDE.findall(path.read_bytes())}
    return [path for path in sources if os.fsencode(path.name) not in included]


def plan_plain_program(
    main: Path, others: list[Path], files: list[Path], tools: Tools
) -> Program:
    """Paths are relative, so that messages name the files as the student knows them."""

    def relative(path: Path) -> str:
        return os.path.join(".", os.path.relpath(path, main.parent))

    sources = [main, *others]
    headers = {path.parent for path in files if path.suffix in (".h", ".hpp")}
    executable = main.with_name(f"{main.name}.program")
    executable.unlink(missing_ok=True)
    command: list[Union[str, Path]] = [
        *shlex.split(tools.environment.get("CC") or "cc"),
        *("-o", executable),
        *(f"-idirafter{relative(folder)}" for folder in sorted(headers)),
        *map(relative, sources),
        *tools.flags,
        *(["-lstdc++"] if any(path.suffix in CPP_SUFFIXES for path in sources) else []),
    ]
    return Program(main.stem, command, executable, main.parent, main.parent)


def find_plain_programs(files: list[Path], tools: Tools) -> list[Program]:
    """A program for each `main`. It leaves out the folders of the others, such as a backup."""
    sources = list_sources(files)
    mains = [path for path in sources if has_main(path)] or sources[:1]
    programs = []
    for main in mains:
        foreign = {other.parent for other in mains} - {*main.parents}
        others = [
            path
            for path in sources
            if path not in mains and foreign.isdisjoint(path.parents)
        ]
        own_files = [path for path in files if foreign.isdisjoint(path.parents)]
        programs.append(plan_plain_program(main, others, own_files, tools))
    return programs


# ---- Either kind


def find_programs(folder: Path, top: Path, tools: Tools) -> list[Program]:
    """Works on a copy, which it makes at `top`."""
    if not folder.is_dir():
        raise BuildFailure("It is not a folder. If it is an archive, unpack it.")
    copy_folder(folder, top)
    files = [
        path
        for path in list_files(top)
        if "subprojects" not in path.relative_to(top).parts
    ]
    root = next((path.parent for path in files if path.name == "meson.build"), None)
    if root:
        programs = find_meson_programs(rename_plainly(root, top), tools)
    else:
        programs = find_plain_programs(files, tools)
    if not programs:
        raise BuildFailure(
            "Its meson.build has no executable."
            if root
            else "It has no meson.build and no C file."
        )
    return programs


def build(program: Program, top: Path, tools: Tools) -> None:
    tools.run(program.command, program.folder)
    gather_assets(program, top)
