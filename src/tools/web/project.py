"""Builds a user's project into a page."""

import os
from pathlib import Path
from typing import Optional

import asset_checks
import toolchain
from pages import Page
from project_files import ProjectFiles, find_files
from terminal import fail, warn
from toolchain import quoted

# Stands in for the meson.build of a folder that has only C files.
PLAIN_PROJECT = """project('program', 'c')
executable('program', {sources}, dependencies: dependency('tukor'))
"""


def build_folder(work: Path, root: Path) -> Path:
    """Goes by the whole path, since two projects may have one name."""
    return work / "projects" / toolchain.short_hash(os.fsencode(root))


def write_plain_project(files: ProjectFiles, folder: Path) -> Path:
    # Links may lead to one file twice.
    sources = {
        (files.root / path).resolve(): quoted(files.root / path)
        for path in files.paths
        if path.suffix == ".c"
    }
    if not sources:
        fail(f'"{files.root}" holds neither a meson.build nor a C file')
    text = PLAIN_PROJECT.format(sources=", ".join(sources.values()))
    toolchain.write_if_changed(folder / "meson.build", text)
    return folder


def choose_program(programs: dict[str, Path], wanted: Optional[str]) -> Path:
    if wanted is None and len(programs) == 1:
        return next(iter(programs.values()))
    if wanted is None or wanted not in programs:
        fail(f"name a program with --program: {', '.join(programs) or 'none'}")
    return programs[wanted]


def build_project(work: Path, root: Path, wanted: Optional[str]) -> Page:
    files = find_files(root, work)
    folder = build_folder(work, root)
    is_plain = not (root / "meson.build").exists()
    source = write_plain_project(files, folder / "source") if is_plain else root

    tukor = toolchain.configure_tukor(work)
    toolchain.build_package(tukor, work / "packages")
    toolchain.configure(source, folder / "build", work / "packages")
    programs = toolchain.list_programs(folder / "build")
    if is_plain:
        programs = {root.name: programs["program"]}
    script = choose_program(programs, wanted)
    toolchain.make(folder / "build", [script])

    name = root.name if is_plain else script.stem
    page = Page(name, script, lambda: find_files(root, work).assets())
    for warning in asset_checks.find_warnings(files, page.program, tukor):
        warn(warning)
    return page
