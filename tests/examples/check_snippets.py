"""Compiles every ```c block of the README and the tutorial: check_snippets.py ROOT COMPILER...

A block that is an excerpt of an example needs no more, since the examples are built. Any other is
compiled: as it is if it has a main, and otherwise with its statements inside a function.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PAGES = ("README.md", "doc/tutorial*.md")
BLOCK = re.compile(
    r"(?:<!-- given:(?P<given>(?:(?!-->).)*)-->\s*)?^[ ]*```c\n(?P<code>.*?)^[ ]*```",
    re.MULTILINE | re.DOTALL,
)
FLAGS = ["-std=c11", "-fsyntax-only", "-Wall", "-Wpedantic", "-Werror", "-Wno-unused"]
HANDLES = "program material mesh object scene camera light provider geometry texture target model"
PRELUDE = "#include <tukor/tukor.h>\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
FILE_SCOPE = re.compile(r"#|static |typedef |void |(struct|enum)( \w+)? \{")


@dataclass
class Snippet:
    page: Path
    line: int
    code: str
    given: str


def find_snippets(root: Path) -> list[Snippet]:
    snippets = []
    for page in sorted(page for pattern in PAGES for page in root.glob(pattern)):
        text = page.read_text("utf-8")
        for block in BLOCK.finditer(text):
            line = text.count("\n", 0, block.start("code")) + 1
            snippets.append(Snippet(page, line, block["code"], block["given"] or ""))
    return snippets


def without_layout(code: str) -> str:
    return " ".join(code.split())


def as_program(snippet: Snippet) -> str:
    """Messages about the result name the page and its line."""

    def place(offset: int) -> str:
        return f'#line {snippet.line + offset} "{snippet.page.name}"\n'

    if re.search(r"\bmain\(", snippet.code):
        return place(0) + snippet.code

    outside: list[str] = []
    inside: list[str] = []
    in_definition = False
    depth = 0
    for offset, line in enumerate(snippet.code.splitlines()):
        in_definition |= depth == 0 and bool(FILE_SCOPE.match(line))
        (outside if in_definition else inside).append(f"{place(offset)}{line}\n")
        code = line.split("//")[0].rstrip()
        depth += code.count("{") - code.count("}")
        if depth == 0 and (code.startswith("#") or code.endswith((";", "}"))):
            in_definition = False

    names = "".join(f"extern tkr_{name} {name};\n" for name in HANDLES.split())
    body = "".join(inside)
    return f"{PRELUDE}{names}{snippet.given}\n{''.join(outside)}void snippet(void) {{\n{body}}}\n"


def main() -> None:
    root, compiler = Path(sys.argv[1]), sys.argv[2:]
    sources = root.glob("examples/**/*.[ch]")
    examples = [without_layout(source.read_text("utf-8")) for source in sources]
    snippets = find_snippets(root)
    if not snippets:
        sys.exit("no ```c block was found")

    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "snippet.c")
        for snippet in snippets:
            if any(without_layout(snippet.code) in example for example in examples):
                continue
            source.write_text(as_program(snippet), "utf-8")
            failures += subprocess.run([*compiler, *FLAGS, source]).returncode != 0
    print(f"{len(snippets)} blocks, of which {failures} do not compile")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
