"""Lets clang read a gcc build's files, for its warnings: check_syntax.py BUILD_FOLDER CLANG

It leaves out the tests, which a user of the library does not compile.
"""

import subprocess
import sys
from pathlib import Path

from tidy import ROOT, check_each, read_flags

# Meson gives this to clang alone; meson.build says why.
FOR_CLANG = ["-Wno-missing-braces"]
# clang cannot read the header that gcc has compiled.
PRECOMPILED = {"-fpch-preprocess", "-include", "precompiled.h"}


def main() -> None:
    build, clang = Path(sys.argv[1]).resolve(), sys.argv[2]
    known = read_flags(build)
    paths = [path for path in known if ROOT / "tests" not in path.parents]
    paths = [path for path in paths if path.suffix != ".h"]

    def is_clean(path: Path) -> bool:
        flags = [flag for flag in known[path] if flag not in PRECOMPILED] + FOR_CLANG
        command = [clang, "-fsyntax-only", *flags, "-fno-color-diagnostics", str(path)]
        result = subprocess.run(command, cwd=build, capture_output=True, text=True)
        print(result.stderr, end="", flush=True)
        return result.returncode == 0

    check_each(clang, is_clean, paths)


if __name__ == "__main__":
    main()
