"""Checks that libraries offer the linker no name without Tukor's prefix: check_symbols.py FILE...

A shared library must also hide the internal `tkr__` names, which an archive cannot.
"""

import re
import subprocess
import sys
from pathlib import Path

# What compilers add to an archive: locks for OpenMP, and instances of C++ inline functions.
WEAK_OR_COMMON = "CVWu"


def exported_names(library: Path) -> list[str]:
    if library.suffix == ".dll":
        listing = subprocess.check_output(
            ["x86_64-w64-mingw32-objdump", "-p", library], text=True
        )
        table = listing.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[
            0
        ]
        return re.findall(r"(\S+)$", table, re.M)

    is_archive = library.suffix == ".a"
    scope = "--extern-only" if is_archive else "--dynamic"
    listing = subprocess.check_output(
        ["nm", scope, "--defined-only", library], text=True
    )
    symbols = re.findall(r"^\w+ (\w) (\S+)$", listing, re.M)
    return [
        name for kind, name in symbols if not (is_archive and kind in WEAK_OR_COMMON)
    ]


def main() -> None:
    faults = []
    for library in map(Path, sys.argv[1:]):
        # A mangled C++ name has the prefix, or Tukor's namespace, inside it.
        allowed = r"tkr_|_Z\w*?\dtkr" if library.suffix == ".a" else r"tkr_(?!_)"
        names = exported_names(library)
        if not names:
            faults.append(f"{library} exports nothing")
        faults += [
            f"{library} exports {name}" for name in names if not re.match(allowed, name)
        ]
        print(f"{library.name}: {len(names)} symbols")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
