"""Builds Tukor's own examples, and the page that lists them. Only a checkout has these."""

import functools
import html
import sys
from pathlib import Path
from typing import Optional
from urllib.parse import quote

import toolchain
from output import Files
from pages import Page, common_files
from terminal import fail
from toolchain import ROOT, short_hash

sys.path.append(str(ROOT / "examples"))
import catalog  # noqa: E402

INDEX = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tukor's examples</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{style}">
<h1>Tukor's examples</h1>
<p>Each runs in this browser, from the same C source as on the desktop.</p>
{sections}
</html>
"""


def find_example(name: str) -> Optional[Path]:
    """Goes by a folder if there is one, since homework may have the name of an example."""
    folder = Path(name).resolve() if Path(name).is_dir() else None
    for example in catalog.find_examples():
        if folder == catalog.EXAMPLES / example if folder else name == example.name:
            return example
    return None


def choose_examples(names: list[str]) -> list[Path]:
    for name in names:
        if not find_example(name) and Path(name).is_dir():
            fail(f'"{name}" is a folder of your own, so it must be the only name')
        if not find_example(name):
            fail(f'"{name}" is neither an example nor a folder; see ./run list')
    chosen = set(map(find_example, names))
    return [e for e in catalog.find_examples() if e in chosen or not names]


def build_examples(work: Path, names: list[str]) -> dict[Path, Page]:
    """Builds those named, or all that run on the web."""
    examples = choose_examples(names)
    build = toolchain.configure_tukor(work)
    programs = toolchain.list_programs(build)
    for example in examples:
        if names and example.name not in programs:
            fail(f"{example.name} needs something that only the desktop has")
    scripts = {e: programs[e.name] for e in examples if e.name in programs}
    toolchain.make(build, list(scripts.values()))
    return {
        example: Page(
            example.name,
            script,
            functools.partial(catalog.find_assets, example),
            description=catalog.describe(example),
            in_gallery=len(names) != 1,
        )
        for example, script in scripts.items()
    }


def address(files: Files, name: str) -> str:
    return f"{quote(name)}?v={short_hash(files[name])}"


def card(example: Path, files: Files) -> str:
    """Adds the example's picture to `files`, if the manual has one."""
    image = ""
    picture = ROOT / "doc/images/gallery" / f"{example.name}.jpg"
    if picture.exists():
        files[picture.name] = picture.read_bytes()
        image = f'<img src="{address(files, picture.name)}" alt="" loading="lazy">'
    return (
        f'<a href="{quote(example.name)}/">{image}<b>{html.escape(example.name)}</b>'
        f"<p>{html.escape(catalog.first_sentence(example))}</p></a>\n"
    )


def index_files(examples: list[Path]) -> Files:
    files = {"style.css": common_files()["style.css"]}
    groups: dict[str, str] = {}
    for example in examples:
        title = example.parent.name.capitalize() or "More examples"
        groups[title] = groups.get(title, "") + card(example, files)
    sections = "\n".join(
        f'<h2>{html.escape(title)}</h2>\n<div class="cards">\n{cards}</div>'
        for title, cards in groups.items()
    )
    index = INDEX.format(style=address(files, "style.css"), sections=sections)
    return files | {"index.html": index.encode()}
