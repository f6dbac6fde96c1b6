"""Lists what a program can rely on in the stock shaders of a source tree."""

import re
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'#include\s+["<](?:tukor/)?([\w.]+)[">]')
STRUCT = re.compile(r"\bstruct\s*(\w*)\s*\{([^}]*)\}\s*([^;]*);")
VARIABLE = re.compile(r"^((?:flat )?(?:in|out|uniform) \w+) ([^;{]+);", re.M)
FUNCTION = re.compile(r"^(\w+ \w+)\(([^)]*)\)\s*\{", re.M)
INNERMOST_CONDITION = re.compile(r"#if(?:(?!#if).)*?#endif", re.S)


def read_expanded(path: Path, seen: set[Path]) -> str:
    """The file's text without comments, and with what it includes."""
    if path in seen:
        return ""
    seen.add(path)
    text = re.sub(r"//[^\n]*|/\*.*?\*/", "", path.read_text("utf-8"), flags=re.S)
    return INCLUDE.sub(lambda match: read_expanded(path.parent / match[1], seen), text)


def read_shaders(folder: Path) -> dict[str, str]:
    paths = [path for path in folder.iterdir() if path.name != "meson.build"]
    return {path.name: read_expanded(path, set()) for path in paths}


def each_name(start: str, names: str) -> Iterator[str]:
    return (f"{start} {name.strip()}" for name in names.split(","))


def find_variables(text: str) -> Iterator[str]:
    for start, names in VARIABLE.findall(text):
        yield from each_name(start, names)


def find_members(text: str) -> Iterator[str]:
    for tag, body, variable in STRUCT.findall(text):
        for kind, names in re.findall(r"(\w+)\s+([^;]+);", re.sub(r"#.*", "", body)):
            yield from each_name(f"{variable or tag} has {kind}", names)


def find_directives(text: str) -> Iterator[str]:
    for condition in re.findall(r"#(?:ifn?def|if|elif)\b(.*)", text):
        yield from (f"define {name}" for name in re.findall(r"\b[A-Z]\w+", condition))
    yield from (line.strip() for line in re.findall(r"#pragma tukor .*", text))


def find_functions(text: str) -> Iterator[str]:
    for start, parameters in FUNCTION.findall(text):
        types = re.sub(r"\s+\w+(?=,|$)", "", parameters)
        yield f"{start}({' '.join(types.split())})"


def list_offers(folder: Path) -> set[str]:
    """Members, attributes, defines and so on. Only a .glsl file offers functions."""
    offers: set[str] = set()
    for name, text in read_shaders(folder).items():
        found = [*find_variables(text), *find_members(text), *find_directives(text)]
        found += find_functions(text) if name.endswith(".glsl") else []
        offers.update(f"{name}: {offer}" for offer in found)
    return offers


def list_inputs(text: str) -> set[str]:
    return {each for each in find_variables(text) if "in" in each.split()[:2]}


def list_new_inputs(released: Path, current: Path) -> Iterator[str]:
    """With no define given, a new input breaks a user's own geometry or vertex shader."""
    texts = read_shaders(current)
    for name, old_text in read_shaders(released).items():
        text, removed = texts.get(name, ""), 1
        while removed:
            text, removed = INNERMOST_CONDITION.subn("", text)
        for added in list_inputs(text) - list_inputs(old_text):
            if f"#pragma tukor default {added.split()[-1]} " not in text:
                yield f"{name}: {added}"
