"""Writes grades.csv and index.html. Whatever comes from a student stays plain text in both."""

import csv
import html
import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from marking import Check, Mark, MarkedPicture, Status

GENERATOR = '<meta name="generator" content="tukor grade">'
STYLE = Path(__file__).resolve().with_name("report.css")

# A spreadsheet runs a cell that starts so. In some countries, a semicolon starts a cell too.
FORMULA = re.compile(r"(^|;)(?=\s*[=+\-@])")

PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{generator}
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<title>Grades</title>
<style>{style}</style>
</head>
<body>
<h1 id="top">Grades</h1>
<p>{totals}.</p>
<p>{conditions}</p>
<table>
<tr><th>Name<th>Status<th>Score<th>Message
{rows}</table>
{sections}</body>
</html>
"""


@dataclass(frozen=True)
class Student:
    folder: Path  # as it was given
    mark: Mark

    @property
    def name(self) -> str:
        return Path(os.path.abspath(self.folder)).name


def printable(text: str, keep: str = "") -> str:
    """Spells out control characters, and the bytes of a name that are not UTF-8."""
    text = text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def count_statuses(students: list[Student]) -> str:
    counts = Counter(student.mark.status for student in students)
    return ", ".join(
        f"{counts[status]} {status.value}" for status in Status if counts[status]
    )


def format_score(mark: Mark) -> str:
    """Rounded down, so that only a full score reads 100."""
    return f"{int(mark.score * 10 + 1e-6) / 10:g}"


# ---- grades.csv


def write_table(path: Path, students: list[Student], checks: list[Check]) -> None:
    rows = [
        [
            "name",
            "status",
            "score",
            "message",
            "folder",
            *(check.name for check in checks),
        ]
    ]
    for student in students:
        mark = student.mark
        alike = {check.name for check in mark.checks if check.is_alike}
        rows.append(
            [
                student.name,
                mark.status.value,
                format_score(mark),
                mark.summary[:300],
                str(student.folder),
            ]
        )
        rows[-1] += [str(int(check.name in alike)) for check in checks]
    # Without a byte order mark, Excel garbles accented names.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerows(
            [FORMULA.sub(r"\1'", printable(cell)) for cell in row] for row in rows
        )


# ---- index.html


def escaped(text: str) -> str:
    return html.escape(printable(text, keep="\n\t"))


def status_label(mark: Mark) -> str:
    return f'<span class="status {mark.status.value}">{mark.status.value}</span>'


def figure(caption: str, path: Optional[Path], out: Path) -> str:
    if not path:
        return ""
    address = path.relative_to(out).as_posix()
    image = (
        f'<a href="{address}"><img src="{address}" alt="{caption}" loading="lazy"></a>'
    )
    return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"


def picture_part(picture: MarkedPicture, expected: MarkedPicture, out: Path) -> str:
    checks = "".join(
        f'<li><b class="{"pass" if check.is_alike else "differs"}">{"alike" if check.is_alike else "different"}</b> '
        f"{escaped(check.name)}: {escaped(check.detail)}"
        for check in picture.checks
    )
    figures = figure("Solution", expected.path, out) + figure(
        "Submission", picture.path, out
    )
    figures += figure("Differences, in red", picture.difference, out)
    return f'<ul>{checks}</ul>\n<div class="pictures">{figures if picture.path else ""}</div>\n'


def section(number: int, student: Student, solution: Mark, out: Path) -> str:
    mark = student.mark
    parts = [
        f'<section id="s{number}">\n<h2>{escaped(student.name)} {status_label(mark)} {format_score(mark)}</h2>\n',
        f'<p class="folder">{escaped(str(student.folder))} <a href="#top">Top</a></p>\n',
        *(f"<p>{escaped(text)}</p>\n" for text in (mark.summary, *mark.notes) if text),
        *(picture_part(*pair, out) for pair in zip(mark.pictures, solution.pictures)),
    ]
    for title, log in mark.logs.items():
        state = " open" if mark.status is not Status.PASS and title != "Output" else ""
        if log:
            parts.append(
                f"<details{state}><summary>{title}</summary><pre>{escaped(log)}</pre></details>\n"
            )
    return "".join(parts) + "</section>\n"


def row(number: int, student: Student) -> str:
    mark = student.mark
    link = f'<a href="#s{number}">{escaped(student.name)}</a>'
    return f"<tr><td>{link}<td>{status_label(mark)}<td>{format_score(mark)}<td>{escaped(mark.summary[:300])}\n"


def write_report(
    out: Path, students: list[Student], solution: Mark, conditions: str
) -> None:
    write_table(out / "grades.csv", students, solution.checks)
    numbered = list(enumerate(students, 1))
    page = PAGE.format(
        generator=GENERATOR,
        style=STYLE.read_text("utf-8"),
        totals=count_statuses(students),
        conditions=escaped(conditions),
        rows="".join(row(*item) for item in numbered),
        sections="".join(section(*item, solution, out) for item in numbered),
    )
    (out / "index.html").write_text(page, "utf-8")
