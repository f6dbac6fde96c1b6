"""Finds the files of a user's project, and chooses the assets among them."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import output

CODE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"}
UNPUBLISHED_SUFFIXES = CODE_SUFFIXES | {".py", ".md"}
UNPUBLISHED_NAMES = {
    *("meson.build", "meson_options.txt", "meson.options", "expected.txt"),
    *("CMakeLists.txt", "CMakeCache.txt", "Makefile", "compile_commands.json"),
}
# What a compiler makes is of no use to a page, and is full of the author's paths.
COMPILED_SUFFIXES = {".exe", ".dll", ".pdb", ".ilk", ".dylib", ".o", ".pyc"}
COMPILED_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"!<arch>")

SKIPPED_FOLDERS = {"subprojects", "CMakeFiles", "node_modules", "__pycache__"}
# A folder that holds one of these was made by a tool, or is Tukor's own source.
TOOL_MARKS = ("meson-private", "CMakeFiles", "pyvenv.cfg", "include/tukor/tukor.h")
# Emscripten's file system has folders with these names.
RESERVED_NAMES = {"dev", "home", "proc", "tmp"}


@dataclass
class ProjectFiles:
    root: Path
    work: Path  # the packager's own folder, which may lie in the project
    paths: list[Path] = field(default_factory=list)  # relative to the root
    warnings: list[str] = field(default_factory=list)

    def leave_out(self, path: Path, reason: str) -> None:
        self.warnings.append(f'"{path.as_posix()}" is left out: {reason}')

    def add_folder(self, path: Path, entered: list[Path]) -> None:
        """`entered` has the real paths of the folders on the way to it."""
        folder = self.root / path
        real = folder.resolve()
        if any(above.is_relative_to(real) for above in entered):
            self.leave_out(path, "it is a link to a folder that holds it")
        elif not entered or not self.is_skipped(folder):
            earlier_output = output.list_written(folder)
            for name in sorted(set(os.listdir(folder)) - earlier_output):
                if not name.startswith(".") and not name.endswith("~"):
                    self.add(path / name, [*entered, real])

    def is_skipped(self, folder: Path) -> bool:
        return (
            folder.name in SKIPPED_FOLDERS
            or folder.suffix == ".dSYM"
            or folder.resolve() == self.work
            or any(os.path.exists(folder / mark) for mark in TOOL_MARKS)
        )

    def add(self, path: Path, entered: list[Path]) -> None:
        found = self.root / path
        if not os.path.exists(found):
            self.leave_out(path, "it is a link that leads nowhere")
        elif not is_utf8(path.name):
            self.leave_out(path, "its name is not UTF-8; rename it")
        elif not os.access(found, os.R_OK):
            self.leave_out(path, "you may not read it")
        elif found.is_dir():
            self.add_folder(path, entered)
        elif not found.is_file():
            self.leave_out(path, "it is neither a file nor a folder")
        elif path.as_posix() in RESERVED_NAMES:
            self.leave_out(path, "the web build has a folder of that name; rename it")
        else:
            self.paths.append(path)

    def assets(self) -> dict[Path, Path]:
        """Maps the path that the program loads to the file."""
        return {p: self.root / p for p in self.paths if is_asset(self.root / p)}


def is_utf8(name: str) -> bool:
    """Python keeps the bytes that it could not decode as surrogates."""
    return not any("\ud800" <= character <= "\udfff" for character in name)


def is_asset(path: Path) -> bool:
    suffixes = UNPUBLISHED_SUFFIXES | COMPILED_SUFFIXES
    if path.suffix.lower() in suffixes or path.name in UNPUBLISHED_NAMES:
        return False
    with open(path, "rb") as file:
        return not file.read(8).startswith(COMPILED_STARTS)


def find_files(root: Path, work: Path) -> ProjectFiles:
    """Follows links. Leaves out hidden files, build folders and pages that were written earlier."""
    files = ProjectFiles(root, work)
    files.add_folder(Path(), [])
    return files
