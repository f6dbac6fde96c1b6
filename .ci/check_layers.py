"""Checks the rules of src/: its layers, who may use which library, and how files are written."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "src"

# Each uses only those before it.
LAYERS = """base math uniform glsl asset gpu world provider spatial components
    animation render content app""".split()
# These use the public API, and of the layers only the first two.
ON_PUBLIC_API = ["effects", "inspect", "cli"]
ALL = LAYERS + ON_PUBLIC_API

# What may appear, and in which folders. app/ makes the context, so it may call OpenGL as well;
# inspect/ starts Dear ImGui's back ends.
RESTRICTED = [
    ("OpenGL", r"\bgl[A-Z]\w*\(|<tukor/gl\.h>|<GLES3?/", ["gpu", "app"]),
    ("GLFW", r"\bglfw[A-Z]\w*\(|<GLFW/", ["app", "inspect"]),
    ("EGL", r"\begl[A-Z]\w*\(|<EGL/", ["app"]),
    ("OpenAL", r"\balc?[A-Z]\w*\(|<AL/", ["app"]),
    ("a file format library", r"<(stb_|assimp/|meshoptimizer|draco/|webp/)", ["asset"]),
    ("jsmn", r"<jsmn", ["base"]),
    ("Dear ImGui", r"<(backends/)?imgui", ["inspect"]),
    ("the object table", r"\btkr__objects\b", ["world"]),
    ("malloc", r"(?<![\w>.])(malloc|calloc|realloc|free)\(", ["base", "inspect"]),
    # On Windows these take the user's code page; base/platform/ takes UTF-8.
    ("fopen", r"(?<![\w>.])(fopen|remove|rename)\(", ["base", "inspect"]),
    ("getenv", r"\bgetenv\(", ["base", "app", "inspect"]),
    ("abort or assert", r"\b(abort|assert)\(", ["base"]),
]
LONGEST_FILE = 600

SYSTEM_HEADER = re.compile(
    r"<(windows|unistd|strings|dirent|dlfcn|pthread|sys/\w+|mach-o/\w+)\.h>"
)
# MSVC has none of these.
COMPILER_EXTENSION = re.compile(
    r"\b(__(attribute|asm|typeof|declspec|restrict|int128|extension|thread|GNUC|clang|SSE|AVX)"
    r"|__(builtin|atomic|sync)_|_MSC_VER|_Pragma|pragma (GCC|clang|STDC))"
)
POSIX_NAME = re.compile(
    r"\b(strn?casecmp|strn?dup|strtok_r|ssize_t|max_align_t|aligned_alloc)\b"
)
INCLUDE = re.compile(r'#include "(?:\.\./)*((\w+)/.*)"')
COMMENT_OR_STRING = re.compile(r'#include .*|//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')
TAG_DEFINITION = re.compile(r"\b(?:struct|union|enum) (\w+) \{")
# At the start of a line, which leaves out calls.
FUNCTION_DEFINITION = re.compile(r"(?m)^(?:\w[^;{}=\n]*)?\b(tkr__\w+)\([^;{}]*\{")


def code_of(path: Path) -> str:
    """Returns the file without comments and strings, but with all of its lines."""

    def blank(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith("#") else "\n" * found[0].count("\n")

    return COMMENT_OR_STRING.sub(blank, path.read_text("utf-8"))


def folder_of(path: Path) -> str:
    return path.relative_to(SOURCES).parts[0]


def usable_from(folder: str) -> list[str]:
    return (
        LAYERS[: LAYERS.index(folder) + 1]
        if folder in LAYERS
        else [*LAYERS[:2], folder]
    )


def line_faults(path: Path, line: str, homes: dict[str, str]) -> Iterator[str]:
    folder = folder_of(path)
    place = path.relative_to(SOURCES).as_posix()
    included = INCLUDE.search(line)
    if included and included[2] in ALL and included[2] not in usable_from(folder):
        yield f"{folder}/ may not include {included[2]}/"
    if included and re.match("render/detail/(?!detail.h)", included[1]):
        if not place.startswith("render/detail/"):
            yield "render/detail/ is used through detail.h alone"
    # A header of a lower layer could declare a function of a higher one.
    for name in re.findall(r"\btkr__\w+", line):
        if homes.get(name, folder) not in usable_from(folder):
            yield f"{folder}/ may not call {name}, which is in {homes[name]}/"
    for name, pattern, folders in RESTRICTED:
        if folder not in folders and re.search(pattern, line):
            yield f"{folder}/ may not use {name}"
    if SYSTEM_HEADER.search(line) and not place.startswith("base/platform/"):
        yield "only base/platform/ may include an operating system's header"
    if COMPILER_EXTENSION.search(line) and place != "base/compiler.h":
        yield "only base/compiler.h may use a compiler's extensions; take a name from there"
    lacking = POSIX_NAME.search(line)
    if lacking and not place.startswith("base/platform/"):
        yield f"MSVC has no {lacking[0]}"


def file_faults(path: Path) -> Iterator[str]:
    lines = path.read_text("utf-8").splitlines()
    if not lines[0].startswith("// "):
        yield "the first line must be a comment on the file's job"
    if len(lines) > LONGEST_FILE:
        yield f"it has over {LONGEST_FILE} lines; split it"


def find_faults(code: dict[Path, str]) -> Iterator[str]:
    homes = {}
    definers = defaultdict(list)
    for path, text in code.items():
        for name in FUNCTION_DEFINITION.findall(text):
            homes[name] = folder_of(path)
        for tag in set(TAG_DEFINITION.findall(text)):
            definers[tag].append(str(path))
    for tag, paths in definers.items():
        if len(paths) > 1:
            yield f"{' and '.join(paths)}: each defines a type called {tag}"
    for path, text in code.items():
        yield from (f"{path}: {fault}" for fault in file_faults(path))
        for number, line in enumerate(text.splitlines(), 1):
            for fault in line_faults(path, line, homes):
                yield f"{path}:{number}: {fault}"


def main() -> None:
    suffixes = (".c", ".h", ".cpp", ".hpp")
    paths = [path for path in sorted(SOURCES.rglob("*")) if path.suffix in suffixes]
    paths = [path for path in paths if "starter" not in path.parts]  # a user's project
    strays = [path for path in paths if folder_of(path) not in ALL]
    faults = [f"{path}: its folder is not one of the layers" for path in strays]
    faults += find_faults({path: code_of(path) for path in paths if path not in strays})
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
