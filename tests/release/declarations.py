"""Lists what a folder of Tukor's public headers declares, as clang reads them."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]


def run_clang(include: Path, flags: list[str], *options: str) -> str:
    headers = sorted(include.glob("tukor/*.h"))
    source = "".join(f'#include "{header}"\n' for header in headers)
    command = ["clang", "-std=c11", f"-I{include}", *flags, *options, "-xc", "-"]
    return subprocess.check_output(command, input=source, text=True)


def read_nodes(include: Path, flags: list[str]) -> Iterator[Node]:
    """Without a filter, clang would write out the whole of cglm."""
    for prefix in ("tkr_", "TKR_"):
        dump = ["-Xclang", "-ast-dump=json", "-Xclang", f"-ast-dump-filter={prefix}"]
        text = run_clang(include, flags, "-fsyntax-only", *dump)
        for node in re.findall(r"(?ms)^\{$.*?^\}$", text):
            yield json.loads(node)


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") == kind]


def type_of(node: Node) -> str:
    """A struct with no name is called by its place in a file, which may change."""
    return re.sub(r"\((unnamed|anonymous)[^)]*\)", "{...}", node["type"]["qualType"])


def stated_value(node: Node) -> Iterator[int]:
    if node.get("kind") == "ConstantExpr":
        yield int(node["value"])
    for child in node.get("inner", []):
        yield from stated_value(child)


def describe(node: Node) -> Iterator[str]:
    kind, name = node["kind"], node.get("name", "")
    is_exported = kind == "FunctionDecl" and node.get("storageClass") != "static"
    if name.endswith("_") and not is_exported:
        return
    if kind in ("FunctionDecl", "VarDecl"):
        yield f"the name {name}"
    if kind in ("FunctionDecl", "VarDecl", "TypedefDecl"):
        yield f"{name} of type {type_of(node)}"
    elif kind == "EnumConstantDecl":  # of an enum with no name
        yield f"the enumerator {name} = {next(stated_value(node), 'the next')}"
    elif kind == "EnumDecl":
        value = -1
        for enumerator in children(node, "EnumConstantDecl"):
            value = next(stated_value(enumerator), value + 1)
            if not enumerator["name"].endswith("_"):
                yield f"the enumerator {enumerator['name']} = {value}"
    elif kind == "RecordDecl":
        for place, field in enumerate(children(node, "FieldDecl"), 1):
            yield f"field {place} of {name}, {type_of(field)} {field.get('name', '')}"


def list_declarations(include: Path, flags: list[str]) -> set[str]:
    """Returns a phrase for each. A macro and a function both give "the name X", as either will do."""
    phrases = {
        phrase for node in read_nodes(include, flags) for phrase in describe(node)
    }
    macros = run_clang(include, flags, "-E", "-dM")
    for name in re.findall(r"(?m)^#define ((?:tkr|TKR)_\w*[^_\W])\b", macros):
        phrases.add(f"the name {name}")
    return phrases | {f"<tukor/{path.name}>" for path in include.glob("tukor/*.h*")}
