"""Start a Jupyter server on loopback and drive it in Chromium. The benchmarks use this too."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
# No other host resolves. Blocking them by a route would turn off the cache.
FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
# The address bar's pop-ups, which no one sees, take a second to load for each new page.
FLAGS += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding"]


def find_chromium():
    """The browser named by LRBOOK_CHROMIUM, or the first one on PATH."""
    names = [os.environ.get("LRBOOK_CHROMIUM"), "google-chrome", "chromium", "chromium-browser"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextlib.contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*FLAGS, *flags])
        yield browser
        browser.close()


def new_page(browser, width=1280, height=900, **options):
    """A page that can reach only loopback. `page.problems` lists errors and other hosts."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    page = context.new_page()
    page.set_default_timeout(60_000)
    page.problems = []

    def refused(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            page.problems.append(f"request to {request.url}")

    def note(message):
        if message.type == "error":
            page.problems.append(f"{message.text} at {message.location['url']}")

    context.on("requestfailed", refused)
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("console", note)
    return page


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(command, port, home, **environment):
    """Run a server, with its Jupyter files under `home`, from when it listens on `port`."""
    folders = {
        name: str(Path(home, name.lower()))
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    }
    log = Path(home, f"server-{port}.log")
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=os.environ | folders | environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 90
        while True:
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait(60)


class Lab:
    """A running JupyterLab."""

    def __init__(self, folder, port, token, process):
        self.folder, self.port, self.token, self.process = folder, port, token, process

    def api(self, path, method="GET", body=None):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api/{path}",
            json.dumps(body).encode() if body is not None else None,
            {"Authorization": f"token {self.token}"},
            method=method,
        )
        with urllib.request.urlopen(request) as reply:
            return json.loads(reply.read() or "null")

    def write(self, name, *sources):
        """Save a notebook with these code cells."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        return name

    def open(self, page, name, port=None):
        """Open a notebook in a workspace of its own, and wait for its kernel."""
        workspace = f"lab/workspaces/{secrets.token_hex(4)}"
        address = f"http://127.0.0.1:{port or self.port}/{workspace}/tree/{name}.ipynb"
        page.goto(f"{address}?token={self.token}")
        wait_until_idle(page)

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


@contextlib.contextmanager
def jupyterlab(home, prefix=(), options=()):
    """JupyterLab as a student starts it, with `lrbook lab`, in the folder `home`/chapters."""
    folder = Path(home, "chapters")
    command = [*prefix, sys.executable, "-m", "lrbook", "lab", str(folder), *options]
    with any_jupyterlab(command, folder, home) as lab:
        yield lab


@contextlib.contextmanager
def any_jupyterlab(command, folder, home, **environment):
    """The JupyterLab that `command` starts, with `folder` at the top of its file list."""
    port, token = free_port(), secrets.token_hex(16)
    options = ["--no-browser", f"--port={port}", "--allow-root", "--expose-app-in-browser"]
    with serving([*command, *options], port, home, JUPYTER_TOKEN=token, **environment) as process:
        yield Lab(folder, port, token, process)


def eventually(page, condition):
    """Wait for something outside the page."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def wait_until_idle(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def command(page, name, **arguments):
    """Run a JupyterLab command, as its menu item would, and wait for it to finish."""
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


@contextlib.contextmanager
def slides(chapter, home):
    """The address of a chapter's slides, as `lrbook present` serves them."""
    port, token = free_port(), secrets.token_hex(16)
    command = [sys.executable, "-m", "lrbook", "present", str(chapter), "--no-browser"]
    with serving(
        [*command, "--port", str(port), "--Voila.ip=127.0.0.1", f"--token={token}"], port, home
    ):
        yield f"http://127.0.0.1:{port}/?token={token}"


@contextlib.contextmanager
def static_site(folder, home):
    """The address of a folder of web pages."""
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "http.server",
        str(port),
        "--bind=127.0.0.1",
        f"--directory={folder}",
    ]
    with serving(command, port, home):
        yield f"http://127.0.0.1:{port}"


def accessibility_faults(page, selector):
    """What axe-core finds wrong inside the elements that match."""
    found = (
        Axe()
        .run(page, selector, {"resultTypes": ["violations"], "preload": False})
        .response["violations"]
    )
    return [(rule["id"], node["html"][:160]) for rule in found for node in rule["nodes"]]
