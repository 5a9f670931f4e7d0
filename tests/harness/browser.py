"""Runs a script in headless Chromium, on its software renderer. The browser can reach nothing but the test's server."""

import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from harness import tools

FLAGS = [
    "--headless",
    "--no-sandbox",  # It needs privileges that a container does not give.
    "--no-first-run",
    "--no-proxy-server",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-gpu-watchdog",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--enable-unsafe-webgpu",
]
PAGE = """<!doctype html><script type="module">
let reply;
try {
    const {main} = await import("/script.js");
    reply = {result: await main(await (await fetch("/input.json")).json())};
} catch (error) {
    reply = {error: String(error)};
}
fetch("/", {method: "POST", body: JSON.stringify(reply)});
</script>"""


def serve(files: dict[str, tuple[str, str]], replies: queue.Queue[bytes]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            kind, text = files.get(self.path, ("text/plain", ""))
            self.send_response(200 if text else 404)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode())

        def do_POST(self) -> None:
            replies.put(self.rfile.read(int(self.headers["Content-Length"])))

        def log_message(self, format: str, *arguments: object) -> None:
            """Keeps the tests' output clean."""

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def call(script: str, argument: object) -> Any:
    """What the module's exported `main` gives for the argument. Both travel as JSON."""
    chromium = tools.outside("chromium")
    replies: queue.Queue[bytes] = queue.Queue()
    files = {
        "/": ("text/html", PAGE),
        "/script.js": ("text/javascript", script),
        "/input.json": ("application/json", json.dumps(argument)),
    }
    with serve(files, replies) as server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [str(chromium), *FLAGS, f"--user-data-dir={profile}", f"http://127.0.0.1:{server.server_port}/"]
        browser = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
        stopped = json.dumps({"error": "it stopped before the page answered"}).encode()

        def watch() -> None:
            browser.wait()
            replies.put(stopped)

        threading.Thread(target=watch, daemon=True).start()
        try:
            reply = json.loads(replies.get(timeout=tools.HANG_SECONDS))
        except queue.Empty:
            reply = {"error": "the page did not answer"}
        finally:
            if browser.poll() is None:
                os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()
    if "error" in reply:
        raise tools.Failure(f"in Chromium: {reply['error']}")
    return reply["result"]
