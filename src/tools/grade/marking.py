"""Compares a trial with the solution's, and decides its status and its score."""

import os
import shutil
import signal
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Optional

import limited_run
from limited_run import Excess, Limits
from trial import LAST_FRAME, Conditions, Picture, Trial

COMPARE_LIMITS = Limits(seconds=300, megabytes=4096)


class Status(str, Enum):
    """From the best to the worst."""

    PASS = "pass"
    WARNINGS = "warnings"
    DIFFERS = "differs"
    CRASHED = "crashed"
    TIMEOUT = "timeout"
    BUILD_FAILED = "build-failed"


@dataclass(frozen=True)
class Rubric:
    command: Path  # `tukor`
    options: list[str]  # for `tukor compare`
    regions: dict[str, str]  # from a name to "X,Y,W,H"
    weights: dict[str, float]  # by the name of a picture or a region
    expected: dict[str, Picture]
    solution_quits_at: Optional[int]  # if it ends before the frames do


@dataclass(frozen=True)
class Check:
    """One picture, or one region of it."""

    name: str
    weight: float
    is_alike: bool
    detail: str


@dataclass(frozen=True)
class MarkedPicture:
    name: str
    checks: list[Check]
    path: Optional[Path]
    difference: Optional[Path]


@dataclass
class Mark:
    status: Status
    summary: str
    pictures: list[MarkedPicture] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    logs: dict[str, str] = field(default_factory=dict)  # by title

    @property
    def checks(self) -> list[Check]:
        return [check for picture in self.pictures for check in picture.checks]

    @property
    def score(self) -> float:
        """The share of the weight that is alike, from 0 to 100."""
        total = sum(check.weight for check in self.checks)
        earned = sum(check.weight for check in self.checks if check.is_alike)
        return 100 * earned / total if total else 0

    @property
    def rank(self) -> tuple[float, int]:
        """The lowest is the best."""
        return -self.score, list(Status).index(self.status)


def compare(
    rubric: Rubric,
    name: str,
    path: Path,
    regions: list[str],
    difference: Optional[Path] = None,
) -> tuple[bool, str]:
    """Whether they are alike, and why."""
    options = [*rubric.options, *(f"--region={region}" for region in regions)]
    options += [f"--diff={difference}"] if difference else []
    command = [
        str(rubric.command),
        "compare",
        *options,
        str(rubric.expected[name].path),
        str(path),
    ]
    outcome = limited_run.run(command, path.parent, dict(os.environ), COMPARE_LIMITS)
    said = f"{outcome.output}{outcome.errors}".strip()
    return outcome.status == 0, said.removeprefix("different: ").removeprefix("alike: ")


def find_obstacle(rubric: Rubric, name: str, trial: Trial) -> Optional[str]:
    """Why the picture is wrong whatever it shows."""
    if name not in trial.pictures:
        return "the program did not draw this picture"
    quits_at = rubric.solution_quits_at
    if (
        name == LAST_FRAME
        and quits_at is not None
        and trial.pictures[name].frame > quits_at + 1
    ):
        return f"the solution quits at frame {quits_at}, but the program went on"
    return None


def mark_picture(rubric: Rubric, name: str, trial: Trial, path: Path) -> MarkedPicture:
    """Keeps the picture at `path`, and the differences beside it."""
    difference = path.with_name(f"{path.stem}-difference.png")
    whole = (False, "")
    if name in trial.pictures:
        shutil.copyfile(trial.pictures[name].path, path)
        whole = compare(rubric, name, path, list(rubric.regions.values()), difference)
    obstacle = find_obstacle(rubric, name, trial)
    weight = rubric.weights.get(name, 1)

    def check_region(region: str) -> Check:
        verdict = (
            (False, obstacle)
            if obstacle
            else compare(rubric, name, path, [rubric.regions[region]])
        )
        return Check(
            f"{name}: {region}", weight * rubric.weights.get(region, 1), *verdict
        )

    checks = list(map(check_region, rubric.regions))
    checks = checks or [
        Check(name, weight, *((False, obstacle) if obstacle else whole))
    ]
    kept = (file if file.exists() else None for file in (path, difference))
    return MarkedPicture(name, checks, *kept)


def describe_failure(
    trial: Trial, conditions: Conditions
) -> Optional[tuple[Status, str]]:
    """For a run that did not end as a program should."""
    outcome = trial.outcome
    if outcome.excess is Excess.TIME:
        return (
            Status.TIMEOUT,
            f"It was stopped after {conditions.limits.seconds:.3g} seconds.",
        )
    if outcome.excess is Excess.MEMORY:
        return (
            Status.CRASHED,
            f"It used more than {conditions.limits.megabytes:g} MB of memory.",
        )
    if outcome.status < 0:
        return (
            Status.CRASHED,
            f"It was ended by a signal: {signal.strsignal(-outcome.status)}.",
        )
    message = trial.first_message("error") or trial.first_message("warning")
    # tkr_close returns 1 after a warning or an error, even if the program hides the messages.
    has_finished = trial.last_frame == conditions.frames or bool(
        message and trial.last_frame
    )
    if outcome.status == 0 or (outcome.status == 1 and has_finished):
        return None
    return (
        Status.CRASHED,
        f"Its exit status was {outcome.status}. {message or ''}".strip(),
    )


def judge(
    trial: Trial, checks: list[Check], conditions: Conditions
) -> tuple[Status, str]:
    if failure := describe_failure(trial, conditions):
        return failure
    message = trial.first_message("error") or trial.first_message("warning")
    if wrong := next((check for check in checks if not check.is_alike), None):
        return Status.DIFFERS, f"{wrong.name}: {wrong.detail}. {message or ''}".strip()
    if message or trial.outcome.status != 0:
        return Status.WARNINGS, message or "Its exit status was 1, as after a warning."
    return Status.PASS, ""


def mark_trial(
    trial: Trial, rubric: Rubric, conditions: Conditions, folder: Path
) -> Mark:
    """Keeps its pictures in `folder`."""
    folder.mkdir(parents=True)
    pictures = [
        mark_picture(rubric, name, trial, folder / f"{number}.png")
        for number, name in enumerate(rubric.expected, 1)
    ]
    checks = [check for picture in pictures for check in picture.checks]
    mark = Mark(*judge(trial, checks, conditions), pictures)
    mark.logs = {
        "Messages": str(trial.outcome.errors),
        "Output": str(trial.outcome.output),
    }
    if trial.last_frame is not None and trial.last_frame < conditions.frames:
        mark.notes.append(
            f"It ended at frame {trial.last_frame} of {conditions.frames}."
        )
    return mark
