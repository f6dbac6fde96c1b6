"""Checks that the manual agrees with the files that it names: check_guides.py ROOT

On every page, each link must lead to a file, and to a heading if it names one. In the guides to the
source, each name and path in `code` must exist too. A link whose text is a name must lead to a file
that has the name, and an excerpt must be in the file of the last link before it.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

GUIDES = ("architecture.md", "walkthrough.md")
SOURCES = ("src/**/*.[ch]", "include/**/*.h", "examples/solid_color/*")
BLOCK = re.compile(r"^ *```(?P<language>\w*)\n(?P<code>.*?)^ *```", re.M | re.S)
LINK = re.compile(
    r"\[(?P<text>[^\]]*)\]\((?P<file>[^)#:\s]*)(?:#(?P<heading>[^)]*))?\)"
)
CODE = re.compile(r"`([^`]+)`")
COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")
PATH = re.compile(r"[\w./]*(/|\.(c|h|py))")
NAME = re.compile(r"\b[A-Za-z]\w*")
GAP = "// ..."
NOT_IN_SOURCE = {"glUniform", "tkr__"}  # these only start names


def names_in(path: Path) -> set[str]:
    return set(NAME.findall(COMMENT.sub("", path.read_text("utf-8"))))


def without_layout(code: str) -> str:
    return " ".join(code.split())


def headings_of(page: Path) -> set[str]:
    """Returns them as they are written in links."""
    titles = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def link_faults(page: Path) -> Iterator[str]:
    for link in LINK.finditer(BLOCK.sub("", page.read_text("utf-8"))):
        target = page.parent / (link["file"] or page.name)
        if not target.exists():
            yield f"{link[0]} leads to no file"
        elif link["heading"] and link["heading"] not in headings_of(target):
            yield f"{link[0]} leads to no heading"
        elif page.name in GUIDES and target.suffix in (".c", ".h"):
            for name in set(CODE.findall(link["text"])) - names_in(target):
                yield f"{link['file']} has no {name}"


def name_faults(root: Path, text: str, known: set[str]) -> Iterator[str]:
    for code in CODE.findall(BLOCK.sub("", text)):
        if PATH.fullmatch(code):
            folders = (root, root / "src", root / "src/render")
            if not any((folder / code).exists() for folder in folders):
                yield f"there is no {code}"
        else:
            for name in set(NAME.findall(code)) - known:
                yield f"the source has no {name}"
    # These also come in diagrams.
    for name in set(re.findall(r"\btkr_\w+", text)) - known:
        yield f"the source has no {name}"


def has_excerpt(source: str, excerpt: str) -> bool:
    parts = (re.escape(without_layout(part)) for part in excerpt.split(GAP))
    return re.search(".*?".join(parts), without_layout(source)) is not None


def excerpt_faults(page: Path, text: str) -> Iterator[str]:
    for block in BLOCK.finditer(text):
        if block["language"] == "text":
            continue
        files = [link["file"] for link in LINK.finditer(text, 0, block.start())]
        source = page.parent / [file for file in files if file.startswith("../")][-1]
        if source.exists() and not has_excerpt(
            source.read_text("utf-8"), block["code"]
        ):
            yield f"{source.name} no longer has this excerpt:\n{block['code']}"


def find_faults(root: Path) -> Iterator[str]:
    for page in [*root.glob("*.md"), *root.glob("doc/**/*.md")]:
        yield from (f"{page}: {fault}" for fault in link_faults(page))
    sources = [path for pattern in SOURCES for path in root.glob(pattern)]
    known = NOT_IN_SOURCE.union(*map(names_in, sources))
    for page in (root / "doc" / name for name in GUIDES):
        text = page.read_text("utf-8")
        faults = {*name_faults(root, text, known), *excerpt_faults(page, text)}
        yield from (f"{page}: {fault}" for fault in faults)


if __name__ == "__main__":
    sys.exit("\n".join(sorted(find_faults(Path(sys.argv[1])))) or None)
