"""Compiles each public header alone: check_headers.py INCLUDE_FOLDER c|c++ COMPILER..."""

import subprocess
import sys
from pathlib import Path

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]


def main() -> None:
    folder, language, compiler = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
    headers = sorted(folder.glob("tukor/*.h" if language == "c" else "tukor/*.h*"))
    command = [
        *compiler,
        f"-std={language}11",
        *WARNINGS,
        "-fsyntax-only",
        "-x",
        language,
        "-",
    ]
    failures = 0
    for header in headers:
        # Twice, to try its guard.
        source = (
            f"#include <tukor/{header.name}>\n" * 2 + "int main(void) { return 0; }\n"
        )
        failures += subprocess.run(command, input=source, text=True).returncode != 0
    print(f"{len(headers)} headers, of which {failures} do not compile alone")
    sys.exit(1 if failures or not headers else 0)


if __name__ == "__main__":
    main()
