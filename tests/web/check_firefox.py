"""Runs a few examples of a built gallery in Firefox, and holds them against their expected.txt.

It says "skipped" if there is no Firefox, or if that has no WebGL2.
"""

import argparse
import functools
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parents[2]

sys.path.append(str(ROOT / "tests/examples"))
from check_example import Picture, find_faults, read_expected  # noqa: E402

EXAMPLES = ["solid_color", "textured"]
PATIENCE = 300  # seconds for each example

# With --offline, these keep Firefox from calling anything but the test's own server.
PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
}

# Playwright cannot drive a stock Firefox, so the page itself sends its picture and its messages.
# The answer is the address of the next example.
REPORTER = b"""<script type="module">
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
};
while (!["finished", "failed"].includes(document.body.dataset.state))
  await new Promise((resolve) => setTimeout(resolve, 50));
const canvas = document.querySelector("canvas") ?? document.createElement("canvas");
const { width, height } = canvas;
const copy = new OffscreenCanvas(width, height).getContext("2d");
copy.drawImage(canvas, 0, 0);
const messages = document.querySelector("#messages").innerText;
const report = JSON.stringify({ state: document.body.dataset.state, messages, width, height });
const body = new Blob([report, "\\n", copy.getImageData(0, 0, width, height).data]);
location = await (await fetch("/", { method: "POST", body })).text();
</script>"""

reports: "queue.Queue[bytes]" = queue.Queue()
addresses: "queue.Queue[str]" = queue.Queue()


class Handler(SimpleHTTPRequestHandler):
    def answer(self, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        index = Path(self.translate_path(self.path), "index.html")
        if index.is_file():
            self.answer(index.read_bytes().replace(b"<script", REPORTER + b"<script"))
        else:
            super().do_GET()

    def do_POST(self) -> None:
        reports.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer(addresses.get().encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def firefox_at(firefox: str, address: str) -> Iterator[None]:
    """A headless Firefox has no WebGL, so it gets a display of its own."""
    with tempfile.TemporaryDirectory() as profile:
        lines = [
            f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()
        ]
        Path(profile, "user.js").write_text("".join(lines), "utf-8")
        options = ["--offline", "--no-remote", "--profile", profile, address]
        with subprocess.Popen(
            ["xvfb-run", "-a", firefox, *options],
            env=os.environ
            | {"HOME": profile, "TMPDIR": profile, "MOZ_ENABLE_WAYLAND": "0"},
            stdout=subprocess.PIPE,
            start_new_session=True,
        ) as process:
            try:
                yield
            finally:
                os.killpg(process.pid, signal.SIGTERM)
                process.communicate()  # ends when the last of them has left the profile


def address_of(name: str) -> str:
    frames = read_expected(ROOT / "examples" / name / "expected.txt").frames
    query = {"TUKOR_FRAMES": frames, "TUKOR_STRICT": 1, "TUKOR_HEADLESS": 1}
    return f"/{name}/?{urlencode(query)}"


def check(name: str) -> bool:
    """False if there is no WebGL2."""
    try:
        text, _, rgba = reports.get(timeout=PATIENCE).partition(b"\n")
    except queue.Empty:
        sys.exit(f"{name} did not end in Firefox")
    report = json.loads(text)
    if "has no WebGL2" in report["messages"]:
        return False
    expected = read_expected(ROOT / "examples" / name / "expected.txt")
    faults = find_faults(Picture(report["width"], report["height"], rgba), expected)
    if faults or report["state"] != "finished":
        sys.exit("\n".join([f"{name} failed in Firefox", report["messages"], *faults]))
    print(f"{name} draws its picture in Firefox")
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gallery", help="the folder of a gallery's pages")
    handler = functools.partial(Handler, directory=parser.parse_args().gallery)
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox or not shutil.which("xvfb-run"):
        print("skipped: Firefox or xvfb-run is not installed")
        return
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    for name in EXAMPLES[1:]:
        addresses.put(address_of(name))
    first = f"http://127.0.0.1:{server.server_port}{address_of(EXAMPLES[0])}"
    with firefox_at(firefox, first):
        if not all(map(check, EXAMPLES)):
            print("skipped: Firefox has no WebGL2 here")


if __name__ == "__main__":
    main()
