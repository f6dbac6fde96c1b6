#!/usr/bin/env python3
"""Runs glad, then gives its symbols Tukor's prefix so that they link beside any other glad."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

GLAD_OPTIONS = [
    "--quiet",
    "--reproducible",
    "--merge",
    "--api=gl:core=3.3,gles2=3.0",
    "--extensions=",
]

# The function pointers are exported; the version flags and the loaders are not.
RENAMINGS = [
    (r"\bGLAD_API_CALL (?=PFN)", "TKR_DATA_ "),
    (r"\bGLAD_API_CALL (?=int )", "extern "),
    (r"\bglad_(?=gl[A-Z])", "tkr_"),
    (r"\bGLAD_(?=GL_(ES_)?VERSION_\d)", "tkr__"),
    (r"\bgladLoad", "tkr__gladLoad"),
    (r"\bGLAD_GL_H_\b", "TUKOR_GLAD_H"),
]

# The loader's own source includes the header without <tukor/gl.h>.
PROLOGUE = """#include <tukor/api.h>
#ifndef TKR_GL_
#define TKR_GL_(function) function
#endif
"""

QUIETENED_WARNINGS = ["pedantic", "conversion", "sign-conversion"]


def rename(code: str) -> str:
    for pattern, replacement in RENAMINGS:
        code = re.sub(pattern, replacement, code)
    return code


def notice_calls(header: str) -> str:
    """Makes each call go through TKR_GL_ of <tukor/gl.h>. A pointer can still be assigned to."""
    return re.sub(
        r"^#define gl\w+ (tkr_gl\w+)$",
        r"\g<0>\n#define \1(...) TKR_GL_(\1)(__VA_ARGS__)",
        header,
        flags=re.M,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path)
    parser.add_argument("source", type=Path)
    parser.add_argument("glad", nargs=argparse.REMAINDER, help="the command for glad 2")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        command = [*arguments.glad, *GLAD_OPTIONS, "--out-path", folder, "c"]
        subprocess.run(command, check=True)
        platform = Path(folder, "include/KHR/khrplatform.h").read_text("utf-8")
        header = Path(folder, "include/glad/gl.h").read_text("utf-8")
        source = Path(folder, "src/gl.c").read_text("utf-8")

    header = header.replace("#include <KHR/khrplatform.h>", platform, 1)
    header = header.replace("#include <KHR/khrplatform.h>", "")
    source = source.replace("<glad/gl.h>", f'"{arguments.header.name}"')
    pragmas = "".join(
        f'#pragma GCC diagnostic ignored "-W{name}"\n' for name in QUIETENED_WARNINGS
    )
    arguments.header.write_text(PROLOGUE + notice_calls(rename(header)), "utf-8")
    arguments.source.write_text(
        f"#ifdef __GNUC__\n{pragmas}#endif\n{rename(source)}", "utf-8"
    )


if __name__ == "__main__":
    main()
