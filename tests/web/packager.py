"""Tests the parts of the web packager that need neither Emscripten nor a browser."""

import contextlib
import http.client
import io
import json
import os
import re
import sys
import tempfile
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "src/tools/web"), str(ROOT / "examples")]

import asset_checks  # noqa: E402
import catalog  # noqa: E402
import gallery  # noqa: E402
import output  # noqa: E402
import server  # noqa: E402
from pages import Page  # noqa: E402
from project_files import ProjectFiles, find_files  # noqa: E402

# As version 1 wrote it, for a page.js that holds "old".
FIRST_RECORD = """{"version": 1, "files": {
 "page.js": "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"}}"""


def write(files: dict[str, str]) -> None:
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def contents(folder: str) -> dict[str, bytes]:
    return {p.name: p.read_bytes() for p in Path(folder).iterdir() if p.is_file()}


def scan(folder: str = "game") -> ProjectFiles:
    return find_files(Path(folder).resolve(), Path(folder, "work").resolve())


def asset_names(folder: str = "game") -> list[str]:
    return sorted(path.as_posix() for path in scan(folder).assets())


class InEmptyFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def assert_lines(self, lines: list[str], *patterns: str) -> None:
        self.assertEqual(len(lines), len(patterns), lines)
        for line, pattern in zip(lines, patterns):
            self.assertRegex(line, pattern)


class Output(InEmptyFolder):
    def assert_refused(self, folder: str, site: output.Site, name: str) -> None:
        with contextlib.redirect_stderr(io.StringIO()) as errors:
            self.assertRaises(SystemExit, output.write_site, Path(folder), site)
        self.assertIn(f'"{name}"', errors.getvalue())

    def test_nothing_is_written_if_a_file_of_the_user_is_in_the_way(self) -> None:
        for name in ("index.html", output.RECORD):
            write({f"for {name}/{name}": "mine"})
            site = {"": {"page.js": b"new", "index.html": b"new"}}
            self.assert_refused(f"for {name}", site, f"for {name}/{name}")
            self.assertEqual(contents(f"for {name}"), {name: b"mine"})

    def test_a_file_in_the_way_of_a_gallery_stops_all_of_it(self) -> None:
        write({"out/city": "mine"})
        site = {"": {"index.html": b"new"}, "city": {"index.html": b"new"}}
        self.assert_refused("out", site, "out/city")
        self.assertEqual(contents("out"), {"city": b"mine"})

    def test_own_files_are_replaced_or_deleted_unless_they_were_edited(self) -> None:
        output.write_site(Path("out"), {"": dict.fromkeys("abc", b"old")})
        write({"out/c": "edited", "out/d": "mine"})
        self.assert_refused("out", {"": {"c": b"new"}}, "out/c")
        output.write_site(Path("out"), {"": {"a": b"new"}})
        found = contents("out")
        del found[output.RECORD]
        self.assertEqual(found, {"a": b"new", "c": b"edited", "d": b"mine"})

    def test_links_do_not_lead_the_writing_elsewhere(self) -> None:
        output.write_site(Path("out"), {"": {"a": b"old"}})
        os.link("out/a", "backup")
        os.symlink("../missing", "out/b")
        self.assert_refused("out", {"": {"b": b"new"}}, "out/b")
        output.write_site(Path("out"), {"": {"a": b"new"}})
        self.assertEqual(contents("."), {"backup": b"old"})

    def test_a_record_cannot_name_files_outside_its_folder(self) -> None:
        record = FIRST_RECORD.replace("page.js", "../page.js")
        write({"page.js": "old", f"out/{output.RECORD}": record})
        self.assert_refused("out", {"": {"a": b""}}, f"out/{output.RECORD}")
        self.assertEqual(contents("."), {"page.js": b"old"})

    def test_the_first_version_of_the_record_is_read(self) -> None:
        write({"out/page.js": "old", f"out/{output.RECORD}": FIRST_RECORD})
        output.write_site(Path("out"), {"": {"page.js": b"new"}})
        self.assertEqual(contents("out")["page.js"], b"new")


class Assets(InEmptyFolder):
    def test_only_what_a_program_may_load_is_packaged(self) -> None:
        kept = ["a b/%41 #?.png", "dev/notes.txt", "glsl/színes.frag", "teapot.obj"]
        others = """.env .git/config glsl/a.frag~ main.c Game.CPP README.md game.exe
            compile_commands.json build/meson-private/x build/a.png work/a.png
            subprojects/a.png node_modules/a.png tukor/include/tukor/tukor.h tukor/a.png"""
        write({f"game/{name}": "" for name in kept + others.split()})
        write({"game/a.out": "\x7fELF"})
        self.assertEqual(asset_names(), kept)
        self.assertEqual(scan().warnings, [])

    def test_an_earlier_page_is_left_out_but_not_the_files_beside_it(self) -> None:
        write({"game/a.png": "", "game/docs/b.png": "", "game/old/c.png": ""})
        write({f"game/old/{name}": "" for name in [*output.PROGRAM_FILES, "page.js"]})
        for folder in ("game", "game/docs"):
            output.write_site(Path(folder), {"": {"program.wasm": b"", "a.js": b""}})
        self.assertEqual(asset_names(), ["a.png", "docs/b.png", "old/c.png"])

    def test_links_are_followed_but_not_in_circles_or_upwards(self) -> None:
        write({"game/a.png": "", "art/b.png": "", "private.txt": ""})
        links = {"game/art": "../art", "game/c.png": "a.png", "art/back": "../game"}
        links |= {"game/gone": "nowhere", "game/self": "self", "game/up": ".."}
        for link, target in links.items():
            os.symlink(target, link)
        self.assertEqual(asset_names(), ["a.png", "art/b.png", "c.png"])
        self.assert_lines(
            scan().warnings,
            '"art/back" .* holds it',
            '"gone" .* nowhere',
            '"self" .* nowhere',
            '"up" .* holds it',
        )

    def test_what_cannot_be_packaged_is_reported(self) -> None:
        write({"game/tmp": ""})
        os.mkfifo("game/pipe")
        self.assertEqual(asset_names(), [])
        self.assert_lines(scan().warnings, '"pipe" .* neither', '"tmp" .* rename')

    @unittest.skipUnless(sys.platform == "linux", "other systems have no such names")
    def test_a_name_that_is_not_utf8_is_reported(self) -> None:
        write({os.fsdecode(b"game/k\xe9p.png"): ""})
        self.assertEqual(asset_names(), [])
        self.assert_lines(scan().warnings, "not UTF-8")


class Checks(InEmptyFolder):
    def test_names_that_the_page_will_not_find(self) -> None:
        main = """#include "shared.h"
            char quote = '"'; load("./art/Tile.png", "art/tile.png"); // "../sky.png"
            load("../sky.png", ".level.txt", "no such file.", "art\\\\Tile.png");"""
        write({"game/main.c": main, "game/glsl/a.frag": '#include "../shared.h"'})
        write(dict.fromkeys(["game/art/Tile.png", "game/.level.txt", "sky.png"], ""))
        write({"game/shared.h": ""})
        self.assert_lines(
            list(asset_checks.check_names(scan(), scan().assets())),
            'glsl/a.frag:1 names "shared.h".* source code',
            'main.c:2 names "art/tile.png".* spelled "art/Tile.png"',
            'main.c:3 names "../sky.png".* in the project',
            'main.c:3 names ".level.txt".* hidden',
            'main.c:3 .* spelled "art/Tile.png"',
        )

    def test_shaders_that_webgl_cannot_run(self) -> None:
        write({"game/a.geom": "", "game/b.vert": "layout(std430) buffer Bones {"})
        write({"game/c.frag": "uniform image2D a;", "game/d.frag": "// buffer B {"})
        self.assert_lines(
            list(asset_checks.check_shaders(scan().assets())),
            '"a.geom" .* no geometry shaders',
            '"b.vert" has a storage block',
            '"c.frag" has an image uniform',
        )

    def test_files_that_hold_the_authors_path(self) -> None:
        root = Path("game").resolve()
        write({"game/a.mtl": f"map_Kd {root}/a.png", "game/b.mtl": "map_Kd a.png"})
        program = {"program.wasm": os.fsencode(root / "assets")}
        warnings = asset_checks.check_privacy(root, scan().assets(), program)
        self.assert_lines(list(warnings), '^"a.mtl" holds', "^the program holds")


class Pages(InEmptyFolder):
    def make_page(self) -> Page:
        write({"a.js": "script", "a.wasm": "code", "game/a.frag": "old"})
        return Page("game", Path("a.js"), lambda: scan().assets())

    def test_every_file_that_another_names_is_asked_for_with_a_hash(self) -> None:
        files = self.make_page().files()
        pattern = rb'(?:from |src=|href=)"(?:\./)?([\w.]+\.(?:js|css))(\?v=\w+)?"'
        mentions = dict(re.findall(pattern, b"".join(files.values())))
        self.assertLessEqual({b"page.js", b"canvas.js", b"style.css"}, set(mentions))
        self.assertNotIn(b"", mentions.values())
        self.assertFalse(json.loads(files["manifest.json"])["isLive"])

    def test_the_server_gives_the_page_alone_and_follows_its_assets(self) -> None:
        page = self.make_page()
        host = self.start(server.listen({"": page.files()}, {"": page}, 0))
        self.assertEqual(host.server_address[0], "127.0.0.1")

        def get(path: str) -> tuple[int, bytes]:
            link = http.client.HTTPConnection("127.0.0.1", host.server_port)
            with contextlib.closing(link):
                link.request("GET", path)
                response = link.getresponse()
                return response.status, response.read()

        def assets_address() -> str:
            hashes = json.loads(get("/manifest.json")[1])["hashes"]
            return f"/assets.bin?v={hashes['assets.bin']}"

        old = assets_address()
        self.assertEqual(get(old), (200, b"old"))
        write({"game/a.frag": "saved"})
        self.assertEqual(get(assets_address()), (200, b"saved"))
        for path in (old, "/a.js", "/game/a.frag", "/../a.js"):
            self.assertEqual(get(path)[0], 404, path)

    def start(self, host: server.Server) -> server.Server:
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        self.addCleanup(host.server_close)
        self.addCleanup(host.shutdown)
        return host


class Examples(InEmptyFolder):
    def test_a_folder_comes_before_an_example_of_its_name(self) -> None:
        example = Path("homework/asteroids")
        self.assertEqual(gallery.find_example("asteroids"), example)
        self.assertEqual(gallery.find_example(str(catalog.EXAMPLES / example)), example)
        os.mkdir("asteroids")
        self.assertIsNone(gallery.find_example("asteroids"))

    def test_the_gallery_starts_with_the_lessons_in_their_order(self) -> None:
        index = gallery.index_files(catalog.find_examples())["index.html"].decode()
        numbers = [int(number) for number in re.findall(r"<p>Lesson (\d+)", index)]
        self.assertEqual(numbers, list(range(1, len(numbers) + 1)))
        self.assertRegex(index.split('<a href="')[1], "^triangle/")

    def test_an_example_that_takes_input_shows_text(self) -> None:
        takes_input = re.compile(r"tkr_(key_|button_|orbit_update|fly_update)|iMouse")
        for example in catalog.find_examples():
            folder = catalog.EXAMPLES / example
            files = [*folder.glob("*.c"), *folder.glob("*.frag")]
            code = "".join(path.read_text("utf-8") for path in files)
            if takes_input.search(code):
                self.assertTrue("tkr_text_" in code, f"{example} names no controls")


if __name__ == "__main__":
    unittest.main()
