"""Finds and orders the examples, and places their shaders and images where the built programs look."""

import argparse
import filecmp
import os
import re
import shutil
import sys
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
NOT_ASSETS = ("*.c", "*.h", "*.cpp", "*.py", "*.md", "meson.build", "expected.txt")
FIRST_GROUPS = ["lessons", "homework"]


def describe(example: Path) -> str:
    """The first paragraph of the comment that opens its main.c."""
    source = (EXAMPLES / example / "main.c").read_text("utf-8")
    comment = re.match(r"(// .*\n)+|/\*[\s\S]*?\*/", source)
    text = re.sub(r"(?m)^\s*(//+|/?\*+/?)|\*/", "", comment[0] if comment else "")
    return " ".join(text.split())


def first_sentence(example: Path) -> str:
    return re.split(r"(?<=\.) ", describe(example))[0]


def reading_order(example: Path) -> tuple[int, str, int, str]:
    """A key for sorting: lessons by their numbers, the homework, and then the rest by group."""
    group = example.parent.name
    rank = FIRST_GROUPS.index(group) if group in FIRST_GROUPS else len(FIRST_GROUPS)
    lesson = re.match(r"Lesson (\d+)", describe(example))
    return rank, group, int(lesson[1]) if lesson else 0, example.name


def find_examples() -> list[Path]:
    """Returns the folders NAME and GROUP/NAME that hold a main.c, in reading order."""
    mains = [*EXAMPLES.glob("*/main.c"), *EXAMPLES.glob("*/*/main.c")]
    by_name: dict[str, Path] = {}
    for folder in sorted(main.parent.relative_to(EXAMPLES) for main in mains):
        if folder.name in by_name:
            sys.exit(f"{folder} has the name of {by_name[folder.name]}; rename one")
        if not (EXAMPLES / folder / "meson.build").exists():
            sys.exit(f"examples/{folder} needs a meson.build; see doc/building.md")
        by_name[folder.name] = folder
    return sorted(by_name.values(), key=reading_order)


def is_asset(path: Path) -> bool:
    is_editor_file = path.name.startswith(".") or path.name.endswith("~")
    return (
        path.is_file() and not is_editor_file and not any(map(path.match, NOT_ASSETS))
    )


def find_assets(example: Path) -> dict[Path, Path]:
    """Maps the path that the example loads to the file. Its own files hide its group's."""
    assets: dict[Path, Path] = {}
    for folder in (EXAMPLES / example.parent / "common", EXAMPLES / example):
        files = filter(is_asset, folder.rglob("*"))
        assets.update({path.relative_to(folder): path for path in files})
    return assets


def place(source: Path, target: Path, as_link: bool) -> bool:
    """Returns whether anything changed."""
    if as_link and target.resolve() == source.resolve():
        return False
    if not as_link and target.exists() and filecmp.cmp(source, target):
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)
    if as_link:
        target.symlink_to(source)
    else:
        shutil.copy2(source, target)
    return True


def place_assets(stamp: Path) -> None:
    """Fills the folders beside `stamp`, which lists what was placed."""
    # Through a link, a running example sees its shader being saved in the source folder.
    as_link = os.name == "posix"
    changed = not stamp.exists()
    before = set() if changed else set(stamp.read_text("utf-8").splitlines())
    placed = set()
    for example in find_examples():
        for name, source in find_assets(example).items():
            changed |= place(source, stamp.parent / example / name, as_link)
            placed.add((example / name).as_posix())

    for stale in before - placed:
        (stamp.parent / stale).unlink(missing_ok=True)
    if changed or before != placed:
        stamp.write_text("".join(f"{path}\n" for path in sorted(placed)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("list", help="print each example's folder")
    placing = commands.add_parser("place", help="place the assets in a build folder")
    placing.add_argument("stamp", type=Path)
    arguments = parser.parse_args()

    if arguments.command == "place":
        place_assets(arguments.stamp)
    else:
        for example in find_examples():
            print(example.as_posix())


if __name__ == "__main__":
    main()
