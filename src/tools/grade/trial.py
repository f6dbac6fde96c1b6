"""Runs a built program with the assignment's input, and collects its pictures."""

import json
import math
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import limited_run
from limited_run import Limits, Outcome
from submission import Program

DEFAULT_FRAMES = 60
LAST_FRAME = "last frame"  # the name of the picture that every run has
LAST_FILE = "last:frame.png"  # no script can ask for a name with a colon
RECORDING_LIMIT = 1 << 28  # in bytes

SCRIPT_LINE = re.compile(r"^\s*\+?(\d{1,16})\s+(\w+)[ \t]*(.*)", re.MULTILINE)
TUKOR_MESSAGE = re.compile(r"^.*: (warning|error): .* \[[a-z-]+\]$", re.MULTILINE)


@dataclass(frozen=True)
class Conditions:
    """What every program of an assignment is run with."""

    environment: dict[str, str]
    script: Optional[Path]
    frames: int
    size: Optional[str]
    limits: Limits


@dataclass(frozen=True)
class Picture:
    frame: int
    path: Path


@dataclass(frozen=True)
class Trial:
    outcome: Outcome
    pictures: dict[str, Picture]  # by name, in the order of their frames
    size: Optional[str]  # of the first frame
    last_frame: Optional[int]  # None unless the run reached its end

    def first_message(self, *severities: str) -> Optional[str]:
        found = TUKOR_MESSAGE.finditer(str(self.outcome.errors))
        return next((match[0] for match in found if match[1] in severities), None)


def read_events(path: Path) -> list[tuple[int, str, str]]:
    """The frame, the kind and the rest of each line. Tukor itself checks a script."""
    data = path.read_bytes()
    text = "\n".join(data.decode(json.detect_encoding(data), "replace").splitlines())
    return [
        (int(frame), kind.lower(), rest)
        for frame, kind, rest in SCRIPT_LINE.findall(text)
    ]


def count_frames(script: Optional[Path]) -> int:
    """How long a run must be for the script."""
    events = read_events(script) if script else []
    ends = [frame for frame, kind, _ in events if kind == "end"]
    return (
        min(ends) if ends else max([DEFAULT_FRAMES, *(frame for frame, _, _ in events)])
    )


def is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def read_trial(outcome: Outcome, recording: Path) -> Trial:
    """Only a picture that the recording vouches for counts, so Tukor must have drawn one there."""
    is_usable = is_plain_file(recording) and recording.stat().st_size < RECORDING_LIMIT
    pictures, size, last_frame = {}, None, None
    for frame, kind, rest in read_events(recording) if is_usable else []:
        if kind == "size" and frame <= 1:
            size = "x".join(rest.split())
        elif kind == "screenshot":
            name = re.sub(r"\\(.)", r"\1", rest[1:-1])
            pictures[name] = Picture(frame, recording.parent / name)
        elif kind == "end":
            last_frame = frame
            pictures[LAST_FRAME] = Picture(frame, recording.parent / LAST_FILE)
    # Tukor writes the end after the pictures, so a later file is not one of Tukor's.
    latest = math.inf if last_frame is None else recording.stat().st_ctime_ns
    saved = {
        name: picture
        for name, picture in pictures.items()
        if is_plain_file(picture.path) and picture.path.stat().st_ctime_ns <= latest
    }
    return Trial(outcome, saved, size, last_frame)


def run_trial(program: Program, conditions: Conditions, work: Path) -> Trial:
    """The pictures go to a new folder, which neither the submission nor its build has seen."""
    folder = Path(tempfile.mkdtemp(dir=work))
    recording = folder / "recording.txt"
    variables = {
        "TUKOR_HEADLESS": "1",
        "TUKOR_STRICT": "1",
        "TUKOR_RELOAD": "0",
        "TUKOR_FRAMES": str(conditions.frames),
        "TUKOR_SIZE": conditions.size or "",
        "TUKOR_INPUT": str(conditions.script or ""),
        "TUKOR_RECORD": str(recording),
        "TUKOR_SCREENSHOT": str(folder / LAST_FILE),
    }
    environment = conditions.environment | variables
    outcome = limited_run.run(
        [program.executable], program.folder, environment, conditions.limits
    )
    return read_trial(outcome, recording)
