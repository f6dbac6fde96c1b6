"""Turns built programs into static pages, and serves them."""

import functools
import html
import json
import re
import shutil
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Optional
from urllib.parse import quote

PAGE = Path(__file__).resolve().parent / "page"
USUAL_PORT = 8000

GALLERY = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tukor's examples</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<h1>Tukor's examples</h1>
<p>Each runs in this browser, from the same C source as on the desktop.</p>
{sections}
</html>
"""


def write_page(
    folder: Path, script: Path, assets: dict[Path, Path], in_gallery: bool = False
) -> None:
    """`script` is Emscripten's output; `assets` maps the paths that it loads to files."""
    shutil.copytree(PAGE, folder, dirs_exist_ok=True)
    shutil.copyfile(script, folder / "program.js")
    shutil.copyfile(script.with_suffix(".wasm"), folder / "program.wasm")
    files = []
    with open(folder / "assets.bin", "wb") as package:
        for path, source in sorted(assets.items()):
            size = package.write(source.read_bytes())
            files.append({"path": path.as_posix(), "size": size})
    manifest = {"name": script.stem, "inGallery": in_gallery, "files": files}
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")


def first_sentence(source: Path) -> str:
    """Of the comment that opens a C file."""
    comment = re.match(r"(//.*\n)+|/\*[\s\S]*?\*/", source.read_text("utf-8"))
    text = re.sub(r"(?m)^\s*(//+|/?\*+/?)|\*/", "", comment[0] if comment else "")
    return re.split(r"(?<=\.) ", " ".join(text.split()))[0]


def card(site: Path, name: str, source: Path, picture: Optional[Path]) -> str:
    image = ""
    if picture:
        shutil.copyfile(picture, site / name / picture.name)
        address = quote(f"{name}/{picture.name}")
        image = f'<img src="{address}" alt="" loading="lazy">'
    return (
        f'<a href="{quote(name)}/">{image}<b>{html.escape(name)}</b>'
        f"<p>{html.escape(first_sentence(source))}</p></a>\n"
    )


def write_gallery(site: Path, root: Path, examples: list[Path]) -> None:
    """`examples` are folders under examples/. A picture of that name in doc/ goes on its card."""
    pictures = {
        path.stem: path
        for path in sorted((root / "doc").rglob("*"))
        if path.suffix in (".png", ".jpg")
    }
    groups: dict[str, str] = {}
    for example in sorted(examples, key=lambda path: (path.parent, path.name)):
        source = root / "examples" / example / "main.c"
        cards = groups.get(example.parent.name, "")
        groups[example.parent.name] = cards + card(
            site, example.name, source, pictures.get(example.name)
        )
    sections = "\n".join(
        (f"<h2>{html.escape(group.capitalize())}</h2>\n" if group else "")
        + f'<div class="cards">\n{cards}</div>'
        for group, cards in groups.items()
    )
    shutil.copyfile(PAGE / "style.css", site / "style.css")
    (site / "index.html").write_text(GALLERY.format(sections=sections), "utf-8")


class Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def listen(folder: Path, port: Optional[int]) -> ThreadingHTTPServer:
    """On loopback only. With no port given, any free one does if the usual one is taken."""
    handler = functools.partial(Handler, directory=str(folder))
    if port is not None:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    try:
        return ThreadingHTTPServer(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)
