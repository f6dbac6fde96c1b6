"""Lets clang read every file of a gcc build, for its warnings: check_syntax.py BUILD_FOLDER CLANG"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tidy import read_flags

# Meson gives these to clang alone; meson.build and tests/support/meson.build say why.
FOR_CLANG = ["-Wno-missing-braces"]
FOR_TESTS = ["-Wno-gnu-zero-variadic-macro-arguments"]


def main() -> None:
    build, clang = Path(sys.argv[1]).resolve(), sys.argv[2]
    known = read_flags(build)

    def is_clean(path: Path) -> bool:
        flags = known[path] + FOR_CLANG + (FOR_TESTS if "tests" in path.parts else [])
        command = [clang, "-fsyntax-only", *flags, "-fno-color-diagnostics", str(path)]
        result = subprocess.run(command, cwd=build, capture_output=True, text=True)
        print(result.stderr, end="", flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(is_clean, known)).count(False)
    print(f"{clang} read {len(known)} files, and found fault with {failures}")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
