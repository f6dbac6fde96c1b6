"""Serves pages from memory, to this computer only, and packages saved assets again."""

import contextlib
import json
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Optional
from urllib.parse import quote, unquote

from output import Files, Site
from pages import Page
from terminal import fail, say

USUAL_PORT = 8000
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
}


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for all of its files at once

    def __init__(self, port: int, site: Site, pages: dict[str, Page]) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.site = site
        self.pages = pages  # by folder, like the site
        self.stamps: dict[str, object] = {}  # of the assets, when they were packaged
        self.lock = threading.Lock()

    def refresh(self, folder: str) -> None:
        page = self.pages[folder]
        # A file may be missing for a moment while it is saved. The page will ask again.
        with self.lock, contextlib.suppress(OSError):
            found = {path: file.stat() for path, file in page.find_assets().items()}
            stamps = {
                path: (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
                for path, status in found.items()
            }
            if stamps != self.stamps.get(folder):
                self.site[folder] = page.files(is_live=True)
                self.stamps[folder] = stamps


def is_outdated(files: Files, name: str, query: str) -> bool:
    """Whether a page asks for the assets of a manifest that has been replaced since."""
    if name != "assets.bin" or not query:
        return False
    return query != f"v={json.loads(files['manifest.json'])['hashes'][name]}"


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        folder, _, name = unquote(path)[1:].rpartition("/")
        name = name or "index.html"
        if name == "manifest.json" and folder in self.server.pages:
            self.server.refresh(folder)
        files = self.server.site.get(folder, {})
        if name in files and not is_outdated(files, name, query):
            kind = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self.answer(HTTPStatus.OK, "Content-Type", kind, files[name])
        elif not folder and name in self.server.site:
            self.answer(HTTPStatus.FOUND, "Location", f"/{quote(name)}/?{query}", b"")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def answer(self, status: HTTPStatus, header: str, value: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header(header, value)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        with contextlib.suppress(ConnectionError):  # the page was closed
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def listen(site: Site, pages: dict[str, Page], port: Optional[int]) -> Server:
    """With no port given, any free one does if the usual one is taken."""
    try:
        return Server(USUAL_PORT if port is None else port, site, pages)
    except OSError as error:
        if port is not None:
            fail(f"cannot use port {port}: {error.strerror}; choose another")
        return Server(0, site, pages)


def serve(site: Site, pages: dict[str, Page], port: Optional[int]) -> None:
    with listen(site, pages, port) as server:
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        say("open that address in a browser; Ctrl+C stops the server")
        say("saved shaders and images show at once; for changed C, start this again")
        server.serve_forever()
