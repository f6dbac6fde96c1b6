"""Writes doc/reference/ from the comments in the public headers.

It fails if a public declaration has no comment, if a function's comment has no "Errors:" line, or
if a comment names something that does not exist.
"""

import argparse
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "tukor"
OUTPUT = ROOT / "doc" / "reference"
COMMAND = "python3 doc/make_reference.py"
BANNER = f"<!-- Generated from the headers by `{COMMAND}`. -->\n"

COMMENT = re.compile(r"/\*\*(.*?)\*/\s*", re.DOTALL)
PUBLIC_NAME = re.compile(r"\b(?:tkr|TKR)_\w*[A-Za-z0-9]\b(?![_*])")
DECLARATION = re.compile(
    r"^(?:TKR_API |static inline |typedef |#define (?:tkr|TKR)_\w*[A-Za-z0-9]\b)", re.M
)
ENUMERATOR = re.compile(r"^ +(TKR_\w+)", re.M)

INTRODUCTION = """\
Include `<tukor/tukor.h>`. Most calls are macros, so that messages carry your file and line; they
are shown as you write them. `any_provider` stands for a program, material, mesh, object, scene,
camera or other provider, and `any_handle` for a handle of any type.

The [message codes](codes.md) have a page of their own.
"""


@dataclass
class Entry:
    name: str
    declaration: str
    comment: str
    line: int
    is_function: bool


@dataclass
class Header:
    path: Path
    comment: str
    entries: list[Entry]

    @property
    def page(self) -> str:
        return "cpp.md" if self.path.suffix == ".hpp" else f"{self.path.stem}.md"


# ---- Reading


def comment_text(raw: str) -> str:
    return re.sub(r"^ *\* ?", "", raw, flags=re.M).replace("@file", "").strip()


def take_macro(code: str) -> str:
    """Returns the #define at the start of `code`, or nothing."""
    macro = re.match(r"\s*#define (?:.*\\\n)*.*", code)
    return macro[0] if macro else ""


def take_declaration(code: str) -> str:
    """Returns the declaration at the start of `code`, with its body if it has one."""
    if macro := take_macro(code):
        return macro
    if code.startswith("class "):
        return code[: code.index("{") + 1]
    depth = 0
    for mark in re.finditer(r"//.*|/\*[\s\S]*?\*/|[{};]", code):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        ends_function = mark[0] == "}" and not code.startswith("typedef")
        if depth == 0 and (mark[0] == ";" or ends_function):
            return code[: mark.end()]
    return code


def as_users_call(signature: str, macro: str) -> str:
    """Turns the function behind a macro into the call that the user writes."""
    handle = "any_provider" if "provider_id" in macro else "any_handle"
    signature = re.sub(r"_\((tkr_site site(, )?)?", "(", signature, count=1)
    signature = signature.replace("()", "(void)")
    if "TKR_MEMBER_(" in macro:
        signature = re.sub(r"\btkr_\w+ name\b", "const char *name", signature)
    if re.search(r"\.(provider_)?id\b", macro):
        signature = re.sub(r"\btkr_id (?=\w+[,)])", handle + " ", signature)
    return signature


def describe_function(declaration: str, macro: str) -> tuple[str, str]:
    signature = " ".join(re.split(r"[{;]|TKR_PRINTF_", declaration)[0].split())
    signature = re.sub(r"^(TKR_API|static inline) ", "", signature).replace("( ", "(")
    signature = re.sub(r"(, )?call_site site = call_site::here\(\)", "", signature)
    if macro:
        signature = as_users_call(signature, macro)
    name = re.findall(r"(\w+)\(", signature)[0]
    unbroken = re.sub(r"(?<!,) ", "\0", signature + ";")
    lines = textwrap.wrap(
        unbroken, 100, subsequent_indent="    ", break_long_words=False
    )
    return name, "\n".join(lines).replace("\0", " ")


def describe(declaration: str, macro: str) -> tuple[str, str, bool]:
    """Returns a name, the text to show, and whether it is a function."""
    if defined := re.match(r"#define (\w+)(\([^)]*\))?", declaration):
        is_call = bool(defined[2]) and defined[1].islower()
        return (
            defined[1],
            defined[1] + defined[2] if defined[2] else declaration,
            is_call,
        )
    if handle := re.match(r"TKR_\w*HANDLE_\((\w+)\)", declaration):
        return handle[1], "", False
    if declaration.startswith("class "):
        return "tkr::" + declaration.split()[1], "", False
    if declaration.startswith("typedef"):
        code = re.sub(r"//.*", "", declaration)
        pointer = re.match(r"[^{]*?\(\*(\w+)\)", code)
        return (
            pointer[1] if pointer else re.findall(r"\w+", code)[-1],
            declaration,
            False,
        )
    return (*describe_function(declaration, macro), True)


def read_header(path: Path, faults: list[str]) -> Header:
    text = path.read_text("utf-8")
    header = Header(path, "", [])
    documented: list[range] = []
    for comment in COMMENT.finditer(text):
        if "@file" in comment[1]:
            header.comment = comment_text(comment[1])
            continue
        start = comment.end()
        if (
            documented and start in documented[-1]
        ):  # a field's comment, shown with its struct
            continue
        if text.startswith("#if", start):  # one form for C and one for C++
            end = text.index("#endif", start)
            declaration, macro = take_macro(text[text.index("#define", start) :]), ""
        else:
            declaration = take_declaration(text[start:])
            macro = take_macro(text[start + len(declaration) :])
            end = start + len(declaration) + len(macro)
        documented.append(range(start, end))
        name, shown, is_function = describe(declaration, macro)
        line = text.count("\n", 0, start) + 1
        header.entries.append(
            Entry(name, shown, comment_text(comment[1]), line, is_function)
        )

    if not header.comment:
        faults.append(f"{path}:1: there is no /** @file comment")
    for found in DECLARATION.finditer(text):
        line_text = text[found.start() : text.index("\n", found.start())]
        is_plumbing = path.name == "api.h" or re.search(r"\w_\(.*\{$", line_text)
        if not is_plumbing and not any(found.start() in span for span in documented):
            line = text.count("\n", 0, found.start()) + 1
            faults.append(f"{path}:{line}: this declaration has no /** comment */")
    return header


def find_links(headers: list[Header]) -> dict[str, str]:
    links = {}
    for header in headers:
        for entry in header.entries:
            link = f"{header.page}#{entry.name.lower()}"
            links.update(dict.fromkeys(ENUMERATOR.findall(entry.declaration), link))
            links[entry.name] = link
    return links | {name: "codes.md" for name in links if name.startswith("TKR_CODE_")}


def check_comments(headers: list[Header], faults: list[str]) -> None:
    code = "".join(
        COMMENT.sub("", path.read_text("utf-8")) for path in HEADERS.rglob("*.h*")
    )
    known = set(PUBLIC_NAME.findall(re.sub(r"//.*", "", code)))
    known.add("tkr_name")  # api.h's word for any call
    for header in headers:
        for entry in [Entry("", "", header.comment, 1, False), *header.entries]:
            place = f"{header.path}:{entry.line}"
            if entry.is_function and not re.search(r"^Errors: ", entry.comment, re.M):
                faults.append(
                    f'{place}: the comment of {entry.name} has no "Errors:" line'
                )
            for name in sorted(
                set(PUBLIC_NAME.findall(entry.comment + entry.declaration)) - known
            ):
                faults.append(
                    f"{place}: {name} is mentioned, but no header declares it"
                )


# ---- Writing


def as_markdown(comment: str, links: dict[str, str]) -> str:
    def mark_up(found: re.Match[str]) -> str:
        word = found[0]
        if word in links:
            return f"[`{word}`]({links[word]})"
        if word[0] in "<*" and len(word) == 1:
            return "\\" + word
        return f"`{word}`" if word.startswith(("<", "tkr_", "TKR_", "TUKOR_")) else word

    # Code, indented or between backticks, is matched only so that it stays as it is.
    pattern = r"^    .*|`[^`]*`|<[\w/.]+>|[<*]|\b(?:tkr|TKR|TUKOR)_\w+"
    text = re.sub(pattern, mark_up, comment, flags=re.M)
    return re.sub(r"\n*^(Errors|Lifetime):", r"\n\n**\1:**", text, flags=re.M)


def header_page(header: Header, links: dict[str, str]) -> str:
    language = "cpp" if header.path.suffix == ".hpp" else "c"
    parts = [f"# `<tukor/{header.path.name}>`", as_markdown(header.comment, links)]
    for entry in header.entries:
        parts.append(f"## {entry.name}")
        if entry.declaration:
            parts.append(f"```{language}\n{entry.declaration}\n```")
        parts.append(as_markdown(entry.comment, links))
    return "\n\n".join(parts) + "\n"


def index_page(headers: list[Header]) -> str:
    rows = ["| Header | Subject |", "|---|---|"]
    for header in headers:
        first_sentence = re.split(r"\.(?: |$)|:$", " ".join(header.comment.split()))[0]
        subject = as_markdown(first_sentence, {}).replace("|", "\\|")
        rows.append(f"| [{header.path.name}]({header.page}) | {subject} |")
    return "\n".join(["# API reference", "", INTRODUCTION, *rows, ""])


def codes_page(headers: list[Header], links: dict[str, str]) -> str:
    entries = [entry for header in headers for entry in header.entries]
    enum = next(entry.declaration for entry in entries if entry.name == "tkr_code")
    source = (ROOT / "src" / "base" / "message.c").read_text("utf-8")
    names = dict(re.findall(r'\[(TKR_CODE_\w+)\] = "(.*?)"', source))
    rows = ["| Number | Name | Constant | Meaning |", "|---|---|---|---|"]
    for constant, number, meaning in re.findall(
        r"(TKR_CODE_\w+) = (\d+),\s*///< (.*)", enum
    ):
        meaning = as_markdown(meaning, links)
        rows.append(f"| {number} | `{names[constant]}` | `{constant}` | {meaning} |")
    introduction = (
        "On stderr, the first line of a message ends with the name of its code. A\n"
        "[callback](message.md#tkr_set_message_callback) is given the constant. Names and numbers "
        "never change."
    )
    return "\n".join(["# Message codes", "", introduction, "", *rows, ""])


def make_pages(headers: list[Header]) -> dict[Path, str]:
    links = find_links(headers)
    pages = {header.page: header_page(header, links) for header in headers}
    pages |= {"README.md": index_page(headers), "codes.md": codes_page(headers, links)}
    return {OUTPUT / name: BANNER + text for name, text in pages.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if out of date"
    )
    only_check = parser.parse_args().check

    faults: list[str] = []
    headers = [read_header(path, faults) for path in sorted(HEADERS.glob("*.h*"))]
    check_comments(headers, faults)

    pages = make_pages(headers)
    present = {path: path.read_text("utf-8") for path in OUTPUT.glob("*.md")}
    for path in sorted(pages.keys() | present.keys()):
        if pages.get(path) == present.get(path):
            continue
        if only_check:
            faults.append(f"{path} is out of date: run {COMMAND}")
        elif path in pages:
            OUTPUT.mkdir(exist_ok=True)
            path.write_bytes(pages[path].encode())
        else:
            path.unlink()
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
