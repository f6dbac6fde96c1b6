"""`tukor grade`: builds and runs a solution and the submissions, and compares their pictures."""

import argparse
import math
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path

import grade_report
import limited_run
import submission
from grade_report import Student, printable
from limited_run import Limits
from marking import Mark, Rubric, Status, describe_failure, mark_trial
from submission import BuildFailure, Program, Tools
from trial import LAST_FRAME, Conditions, Trial, count_frames, run_trial

PICTURES = "report-pictures"
BUILD_SECONDS = 300
SOLUTION_SECONDS = 600
LEAST_SECONDS = 10
TIMES_THE_SOLUTION = 10
MOST_PROGRAMS = 8  # that are tried of one submission


class Trouble(Exception):
    """Nobody can be graded."""

    def __init__(self, text: str, log: str = "", status: int = 1) -> None:
        super().__init__(text)
        self.log = log
        self.status = status


def misuse(text: str) -> Trouble:
    return Trouble(f"{text}; see `tukor grade --help`", status=2)


def say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


# ---- The command line


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def weight(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    return name, positive(number)


def parse_arguments() -> argparse.Namespace:
    """The command has the help, and has checked the names of the options."""
    parser = argparse.ArgumentParser(
        prog="tukor grade", usage="see `tukor grade --help`"
    )
    for name in ("--command", "--libraries", "--solution", "--out"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--input", type=Path)
    parser.add_argument("--frames", type=count)
    parser.add_argument("--size")
    parser.add_argument("--program")
    parser.add_argument("--tolerance", default="4")
    parser.add_argument("--allow", default="0.01%")
    parser.add_argument("--region", action="append", default=[])
    parser.add_argument("--ignore", action="append", default=[])
    parser.add_argument("--weight", action="append", default=[], type=weight)
    parser.add_argument("--timeout", type=positive)
    parser.add_argument("--memory", type=positive, default=2000)
    parser.add_argument("--jobs", type=count, default=count_processors())
    parser.add_argument("submissions", type=Path, nargs="+")
    return parser.parse_args()


def count_processors() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_paths(arguments: argparse.Namespace) -> None:
    """Also drops the report's own folder, which `*` matches the second time."""
    out = arguments.out.resolve()
    page = out / "index.html"
    has_report = page.is_file() and grade_report.GENERATOR.encode() in page.read_bytes()
    if page.exists() and not has_report:
        raise misuse(
            f'"{page}" would be overwritten, so name another folder with --out'
        )
    arguments.submissions = [
        path
        for path in arguments.submissions
        if not (has_report and path.resolve() == out)
    ]
    if not arguments.solution.is_dir():
        raise misuse(f'the solution "{arguments.solution}" is not a folder')
    if arguments.input and not arguments.input.is_file():
        raise misuse(f'the input script "{arguments.input}" is not a file')
    for folder in (arguments.solution, *arguments.submissions):
        if not os.path.lexists(folder):
            raise misuse(f'"{folder}" does not exist')
        if out.is_relative_to(os.path.realpath(folder)):
            raise misuse(f'--out lies inside "{folder}", which must stay unchanged')


def read_regions(texts: list[str]) -> dict[str, str]:
    """A region with no name is called by its numbers."""
    regions = {
        text.rpartition("=")[0] or text: text.rpartition("=")[2] for text in texts
    }
    if len(regions) < len(texts):
        raise misuse("two regions have the same name")
    return regions


# ---- The Tukor to build against, which is the one that the command belongs to


def prepend(environment: dict[str, str], name: str, folders: list[Path]) -> None:
    """Makes all of them absolute, since programs run in other folders."""
    paths = [*folders, *filter(None, environment.get(name, "").split(os.pathsep))]
    environment[name] = os.pathsep.join(os.path.abspath(str(path)) for path in paths)


def find_tools(arguments: argparse.Namespace) -> Tools:
    # The teacher's own TUKOR_ variables would change the runs. TUKOR_GL only chooses the driver.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TUKOR_") or name == "TUKOR_GL"
    }
    places = [
        arguments.libraries / "pkgconfig",
        *(folder / "meson-uninstalled" for folder in arguments.command.parents),
    ]
    prepend(
        environment,
        "PKG_CONFIG_PATH",
        [place for place in places if any(place.glob("tukor*.pc"))][:1],
    )
    for packages in (["tukor", "tukor-inspect"], ["tukor"]):
        answer = subprocess.run(
            ["pkg-config", "--cflags", "--libs", *packages],
            env=environment,
            capture_output=True,
        )
        if answer.returncode == 0:
            break
    else:
        raise Trouble(
            "pkg-config cannot find Tukor; set PKG_CONFIG_PATH",
            os.fsdecode(answer.stderr),
        )
    flags = shlex.split(os.fsdecode(answer.stdout))
    libraries = [Path(flag[2:]) for flag in flags if flag.startswith("-L")]
    prepend(
        environment,
        "DYLD_LIBRARY_PATH" if sys.platform == "darwin" else "LD_LIBRARY_PATH",
        libraries,
    )
    return Tools(environment, flags, Limits(BUILD_SECONDS, max(arguments.memory, 2000)))


# ---- The solution


@dataclass(frozen=True)
class Assignment:
    tools: Tools
    conditions: Conditions
    rubric: Rubric
    program_name: str
    solution: Mark


def build_solution(arguments: argparse.Namespace, tools: Tools, top: Path) -> Program:
    try:
        programs = submission.find_programs(arguments.solution, top, tools)
        named = [program for program in programs if program.name == arguments.program]
        if len(programs) > 1 and not named:
            names = ", ".join(program.name for program in programs)
            raise misuse(
                f"choose one of the solution's programs with --program: {names}"
            )
        program = (named or programs)[0]
        submission.build(program, top, tools)
    except BuildFailure as failure:
        raise Trouble(f"the solution does not build: {failure}", failure.log) from None
    return program


def run_solution(program: Program, conditions: Conditions, work: Path) -> Trial:
    trial = run_trial(program, conditions, work)
    log = str(trial.outcome.errors)
    if trial.first_message("error"):
        raise Trouble("the solution reports errors", log)
    if failure := describe_failure(trial, conditions):
        raise Trouble(f"the solution does not run: {failure[1]}", log)
    if LAST_FRAME not in trial.pictures:
        raise Trouble("the solution draws no picture with Tukor", log)
    return trial


def make_rubric(arguments: argparse.Namespace, trial: Trial, frames: int) -> Rubric:
    expected = dict(trial.pictures)
    quits_at = trial.last_frame if trial.last_frame != frames else None
    if (
        quits_at is None
        and [picture.frame for picture in expected.values()].count(frames) > 1
    ):
        del expected[LAST_FRAME]  # the script has a name for it
    regions = read_regions(arguments.region)
    for name, _ in arguments.weight:
        if name not in expected and name not in regions:
            raise misuse(
                f'--weight names "{name}", but the names are: {", ".join([*expected, *regions])}'
            )
    options = [f"--tolerance={arguments.tolerance}", f"--allow={arguments.allow}"]
    options += [f"--ignore={area}" for area in arguments.ignore]
    return Rubric(
        arguments.command, options, regions, dict(arguments.weight), expected, quits_at
    )


def prepare(arguments: argparse.Namespace, work: Path, pictures: Path) -> Assignment:
    """Runs the solution for its size, for its pictures, and to see that it passes itself."""
    tools = find_tools(arguments)
    program = build_solution(arguments, tools, work / "solution")
    script = arguments.input and arguments.input.resolve()
    limits = Limits(arguments.timeout or SOLUTION_SECONDS, arguments.memory)
    conditions = Conditions(
        tools.environment,
        script,
        arguments.frames or count_frames(script),
        arguments.size,
        limits,
    )
    first = run_solution(program, conditions, work)
    conditions = replace(conditions, size=arguments.size or first.size)
    rubric = make_rubric(
        arguments, run_solution(program, conditions, work), conditions.frames
    )
    again = run_solution(program, conditions, work)
    mark = mark_trial(again, rubric, conditions, pictures)
    if mark.status is Status.DIFFERS:
        raise Trouble(
            f"the solution does not pass against itself; does it read the date or a random seed? {mark.summary}"
        )
    for line in mark.logs["Messages"].splitlines():
        say(f"The solution says: {line}")
    seconds = arguments.timeout or math.ceil(
        max(LEAST_SECONDS, TIMES_THE_SOLUTION * first.outcome.seconds)
    )
    conditions = replace(conditions, limits=replace(limits, seconds=seconds))
    return Assignment(
        tools, conditions, rubric, arguments.program or program.name, mark
    )


# ---- The submissions


def mark_failed_build(failure: BuildFailure) -> Mark:
    return Mark(Status.BUILD_FAILED, str(failure), logs={"Build": failure.log})


def mark_program(
    program: Program, assignment: Assignment, top: Path, pictures: Path
) -> Mark:
    try:
        submission.build(program, top, assignment.tools)
    except BuildFailure as failure:
        return mark_failed_build(failure)
    trial = run_trial(program, assignment.conditions, top.parent)
    return mark_trial(trial, assignment.rubric, assignment.conditions, pictures)


def mark_folder(
    folder: Path, assignment: Assignment, top: Path, pictures: Path
) -> Mark:
    """Grades the program that is named like the solution's, or else the best one."""
    found = submission.find_programs(folder, top, assignment.tools)
    named = [program for program in found if program.name == assignment.program_name]
    programs = named[:1] or found[:MOST_PROGRAMS]
    marks = [
        mark_program(program, assignment, top, pictures / str(number))
        for number, program in enumerate(programs)
    ]
    mark, program = min(zip(marks, programs), key=lambda pair: pair[0].rank)
    if len(found) > 1:
        mark.notes.append(
            f'It has {len(found)} programs, and "{program.name}" was graded.'
        )
    return mark


def grade(folder: Path, assignment: Assignment, work: Path, pictures: Path) -> Mark:
    if limited_run.cancelled.is_set():
        raise limited_run.Cancelled
    own_work = Path(tempfile.mkdtemp(dir=work))
    try:
        return mark_folder(folder, assignment, own_work / "submission", pictures)
    except BuildFailure as failure:
        return mark_failed_build(failure)
    except (
        OSError,
        ValueError,
        RecursionError,
    ) as error:  # one odd folder must not stop the rest
        return Mark(Status.BUILD_FAILED, f"The folder cannot be used: {error}")
    finally:
        shutil.rmtree(own_work, ignore_errors=True)


def grade_all(
    arguments: argparse.Namespace, assignment: Assignment, work: Path, pictures: Path
) -> list[Student]:
    with ThreadPoolExecutor(arguments.jobs) as pool:
        try:
            jobs = {
                pool.submit(
                    grade, folder, assignment, work, pictures / str(number)
                ): folder
                for number, folder in enumerate(arguments.submissions, 1)
            }
            for done, job in enumerate(as_completed(jobs), 1):
                say(f"[{done}/{len(jobs)}] {jobs[job]}: {job.result().status.value}")
        finally:
            limited_run.cancelled.set()
    return [Student(folder, job.result()) for job, folder in jobs.items()]


def describe(arguments: argparse.Namespace, conditions: Conditions) -> str:
    return (
        f"Each program ran for {conditions.frames} frames at {conditions.size}, with {arguments.input or 'no input'}, "
        f"in at most {conditions.limits.seconds:g} seconds. The tolerance is {arguments.tolerance} levels, "
        f"and {arguments.allow} of the pixels may be further off."
    )


def main() -> None:
    arguments = parse_arguments()
    if os.name != "posix":
        raise Trouble("grading needs Linux or macOS; on Windows, use WSL")
    check_paths(arguments)
    say("Grading is no sandbox: the submissions run with your permissions.")
    say(f"Building and running {arguments.solution}")
    with tempfile.TemporaryDirectory(prefix="tukor-grade-") as temporary:
        work = Path(temporary).resolve()
        report = work / "report"
        assignment = prepare(arguments, work, report / PICTURES / "solution")
        out = arguments.out
        out.mkdir(parents=True, exist_ok=True)
        conditions = describe(arguments, assignment.conditions)
        say(conditions)
        students = grade_all(arguments, assignment, work, report / PICTURES)
        grade_report.write_report(report, students, assignment.solution, conditions)
        # An earlier report stays whole until the new one is ready.
        shutil.rmtree(out / PICTURES, ignore_errors=True)
        shutil.copytree(report / PICTURES, out / PICTURES)
        for name in ("grades.csv", "index.html"):
            shutil.copyfile(report / name, out / name)
    print(
        printable(
            f"{grade_report.count_statuses(students)}. See {out / 'index.html'} and {out / 'grades.csv'}."
        )
    )


if __name__ == "__main__":
    for name in (
        "SIGTERM",
        "SIGHUP",
    ):  # as after Ctrl+C, no student's program may run on
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except (Trouble, OSError) as error:
        trouble = error if isinstance(error, Trouble) else Trouble(str(error))
        for line in [*trouble.log.splitlines(), f"tukor: error: {trouble}"]:
            say(line.expandtabs())
        sys.exit(trouble.status)
