"""Prints "N passed, N failed" for a Meson test log: count_results.py testlog.json

Each test inside a Check program counts as one, and so does any other program.
"""

import json
import re
import sys
from pathlib import Path

CHECK_SUMMARY = re.compile(
    r"^\d+%: Checks: (\d+), Failures: (\d+), Errors: (\d+)$", re.M
)


def count(result: str, output: str) -> tuple[int, int]:
    """Returns how many of one program's tests passed, and how many failed."""
    summaries = [list(map(int, found)) for found in CHECK_SUMMARY.findall(output)]
    total = sum(summary[0] for summary in summaries)
    failed = sum(summary[1] + summary[2] for summary in summaries)
    if result in ("OK", "EXPECTEDFAIL"):
        return max(total, 1), 0
    return total - failed, max(failed, 1)


def main() -> None:
    log = Path(sys.argv[1])
    lines = log.read_text("utf-8").splitlines() if log.exists() else []
    programs = [json.loads(line) for line in lines]
    ran = [program for program in programs if program["result"] != "SKIP"]
    counts = [count(program["result"], program["stdout"] or "") for program in ran]
    passed = sum(pair[0] for pair in counts)
    failed = sum(pair[1] for pair in counts)
    skipped = len(programs) - len(ran)
    print(
        f"{passed} passed, {failed} failed"
        + (f", {skipped} skipped" if skipped else "")
    )
    sys.exit(0 if passed and not failed else 1)


if __name__ == "__main__":
    main()
