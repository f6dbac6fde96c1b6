"""What the packager tells its user."""

import sys
from typing import NoReturn


def say(text: str) -> None:
    # A file's name may hold control characters, which must not steer the terminal.
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    print(f"web: {shown}", file=sys.stderr, flush=True)


def warn(text: str) -> None:
    say(f"warning: {text}")


def fail(text: str) -> NoReturn:
    say(f"error: {text}")
    sys.exit(1)
