"""Grades a small class with `tukor grade`: check_grade.py COMMAND"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "src/tools/grade"))
import limited_run  # noqa: E402

COMMAND = os.path.abspath(sys.argv.pop(1))
SOURCE = (HERE / "homework/main.c").read_text("utf-8")
SCRIPT = "3 key D down\r\n2 screenshot before.png\r\n6 key D up\r\n8 end\r\n"
MARKUP = "<script>alert(1)</script>"
# Writes the right pictures again after the run, which must not count.
PLANT = "sleep 0.1; touch ${TUKOR_SCREENSHOT%/*}/*.png"
MESON = """project('hw', 'c')
executable('broken', 'broken.c')
executable('játék', 'src/main.c', dependencies: dependency('tukor'))
"""
HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"


def homework(old: str = "", new: str = "") -> dict[str, str]:
    assert old in SOURCE
    return {"main.c": SOURCE.replace(old, new), "blue.txt": "5"}


def without_tukor(statements: str) -> dict[str, str]:
    return {"a.c": f"{HEADERS}int main(void) {{ {statements} }}\n"}


SUBMISSIONS = {
    "meson": {
        "week 1 \udce9/meson.build": MESON,
        "week 1 \udce9/broken.c": "int main(void) { oops }",
        "week 1 \udce9/src/main.c": SOURCE.replace(".width = 32", ".width = 77"),
        "week 1 \udce9/src/blue.txt": "5",
        "week 1 \udce9/build/meson-private/coredata.dat": "stale",
        "__MACOSX/._meson.build": "",
    },
    "=1+1": homework("tkr_key_held", "tkr_key_pressed"),
    "a/Őri Éva": homework(
        "float red = 0;",
        f'float red = 0; tkr_report(TKR_WARNING, TKR_CODE_APPLICATION, "{MARKUP}\\xff");',
    ),
    "b/Őri Éva": homework("red +=", "if (tkr_get_frame_count() == 5) abort(); red +="),
    "planted": homework(
        "return tkr_close();", f'tkr_close(); return system("{PLANT}");'
    ),
    "greedy": without_tukor("for (;;) memset(malloc(1 << 24), 1, 1 << 24);"),
    "typo\udcff": without_tukor("missing"),
    "empty": {"notes.txt": ""},
}


class Grading(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.write("solution", homework())
        (self.folder / "input.txt").write_text(SCRIPT, "utf-16")

    def write(self, name: str, files: dict[str, str]) -> None:
        for path, text in files.items():
            (self.folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name / path).write_text(text, "utf-8")

    def grade(self, *words: str, status: int = 0) -> str:
        result = subprocess.run(
            [
                COMMAND,
                "grade",
                "--solution=solution",
                "--input=input.txt",
                "--out=out",
                *words,
            ],
            cwd=self.folder,
            env=os.environ | {"TUKOR_FRAMES": "1", "PKG_CONFIG_PATH": ""},
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def read_grades(self) -> list[list[str]]:
        with open(
            self.folder / "out/grades.csv", encoding="utf-8-sig", newline=""
        ) as file:
            return list(csv.reader(file))

    def test_a_class(self) -> None:
        for name, files in SUBMISSIONS.items():
            self.write(name, files)
        before = sorted(self.folder.rglob("*"))
        options = [
            "--region=left=0,0,16,24",
            "--region=right=16,0,16,24",
            "--weight=last frame=3",
        ]
        said = self.grade(*options, "--memory=400", "--timeout=200", *SUBMISSIONS)
        self.assertIn("no sandbox", said)
        self.assertIn("[8/8]", said)

        header, *rows = self.read_grades()
        self.assertEqual(header[5:7], ["before.png: left", "before.png: right"])
        self.assertEqual(
            [row[:3] for row in rows],
            [
                ["meson", "pass", "100"],
                ["'=1+1", "differs", "25"],
                ["Őri Éva", "warnings", "100"],
                ["Őri Éva", "crashed", "25"],
                ["planted", "differs", "0"],
                ["greedy", "crashed", "0"],
                ["typo\\xff", "build-failed", "0"],
                ["empty", "build-failed", "0"],
            ],
        )
        self.assertEqual(rows[1][5:], ["1", "1", "0", "0"])
        self.assertEqual(rows[3][4], "b/Őri Éva")
        self.assertIn("400 MB", rows[5][3])

        page = (self.folder / "out/index.html").read_text("utf-8")
        self.assertNotIn("<script", page)
        self.assertIn("&lt;script&gt;alert(1)&lt;/script&gt;\\xff", page)
        pictures = re.findall(r'<img src="(.*?)"', page)
        self.assertEqual(len(pictures), 3 * 7)
        self.assertTrue(
            all((self.folder / "out" / path).is_file() for path in pictures)
        )
        shutil.rmtree(self.folder / "out")
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_a_run_that_never_ends_is_stopped_with_its_children(self) -> None:
        os.mkfifo(self.folder / "pipe")
        reader = subprocess.Popen(["cat", self.folder / "pipe"], stdout=subprocess.PIPE)
        self.addCleanup(reader.kill)
        forever = "sleep 999 >pipe & cat; yes"
        outcome = limited_run.run(
            ["sh", "-c", forever],
            self.folder,
            dict(os.environ),
            limited_run.Limits(1, 100),
        )
        self.assertIs(outcome.excess, limited_run.Excess.TIME)
        self.assertLess(len(str(outcome.output)), 40_000)
        # The pipe ends only when the child that holds it is gone.
        self.assertEqual(reader.communicate(timeout=60)[0], b"")

    def test_the_teachers_mistakes(self) -> None:
        self.assertIn("does not exist", self.grade("nobody", status=2))
        self.assertIn("--frames", self.grade("--frames=0", "solution", status=2))
        self.assertIn(
            "--region takes", self.grade("--region=1,2", "solution", status=2)
        )
        self.assertIn("must stay unchanged", self.grade(".", status=2))
        (self.folder / "input.txt").write_text("\n1 key Dd down\n")
        self.assertIn("input.txt:2: error", self.grade("solution", status=1))
        self.write("out", {"index.html": "mine"})
        self.assertIn("overwritten", self.grade("solution", status=2))


if __name__ == "__main__":
    unittest.main()
