"""Checks that the driver calls every public function: check_calls.py ARCHIVE HEADERS [SKIPPED...]

ARCHIVE holds the driver's objects, and HEADERS is the folder of the public headers. SKIPPED names
the headers of parts that this build lacks.
"""

import re
import subprocess
import sys
from pathlib import Path

# Functions that the driver must not call, each with the reason. There are none at present.
EXCEPTIONS: dict[str, str] = {}


def main() -> None:
    archive, headers, *skipped = sys.argv[1:]
    public = {
        name
        for header in Path(headers).rglob("*.h")
        if header.name not in skipped
        for name in re.findall(
            r"^TKR_API[^(;]*\b(tkr_\w+)\(", header.read_text("utf-8"), re.M
        )
    }
    listing = subprocess.check_output(["nm", "-u", archive], text=True)
    called = set(re.findall(r"tkr_\w+", listing))

    missing = sorted(public - called - EXCEPTIONS.keys())
    faults = [f"{name} needs a CALL in tests/fuzz/api" for name in missing]
    faults += [f"{name} needs no exception" for name in EXCEPTIONS.keys() & called]
    if not public:
        faults.append(f"{headers} declares no function")
    print(f"the driver calls {len(public & called)} of {len(public)} public functions")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
