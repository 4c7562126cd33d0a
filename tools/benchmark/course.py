"""What a student waits for: a check, the stepper, and a whole notebook."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from results import Result, Unavailable, race

from oandx import OandX, check, count_calls, negamax, watch

PRESSES = 50
# A task queued from an animation frame runs once that frame has been painted.
TIME_EACH_KEY = """() => {
    window.delays = [];
    addEventListener("keydown", (key) => requestAnimationFrame(() =>
        setTimeout(() => delays.push(performance.now() - key.timeStamp))), true);
}"""


def students_negamax(position):
    outcome = position.outcome()
    if outcome is not None:
        return outcome
    values = []
    for move in position.moves():
        values.append(-students_negamax(position.play(move)))
    return max(values)


def measure_tools() -> Iterator[Result]:
    bare, checked, watched = race(
        lambda: negamax(OandX()),
        lambda: check("negamax", students_negamax).passed,
        lambda: bool(watch(negamax, OandX())._repr_html_()),
        rounds=7,
    )
    for work, timing in [
        ("Checking a right negamax on every board", checked),
        ("watch on negamax to its limit, with its HTML", watched),
    ]:
        ratio = timing.seconds / bare.seconds
        yield Result(
            work,
            "at most 4 times one search of the empty board",
            f"{ratio:.1f} times ({timing.seconds:.2f} s against {bare.seconds:.2f} s)",
            timing.answer and ratio <= 4,
        )


def measure_stepper() -> Iterator[Result]:
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        raise Unavailable("there is no chromium on PATH")
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=chromium)
        path = Path(folder, "stepper.html")
        for text, allowed in [("XOX/O../.X.", 30), ("..X./.O../.OXX", 50)]:
            board = OandX.parse(text)
            watch(negamax, board, limit=100_000).save(path)
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(path.as_uri())
            page.evaluate(TIME_EACH_KEY)
            frame = page.locator(".ox-frame")
            frame.press("End")  # Stepping is slowest when the whole tree is showing.
            steps = set()
            for press in range(1, PRESSES + 1):
                page.wait_for_function(f"delays.length === {press}")
                page.keyboard.press("ArrowLeft")
                steps.add(frame.get_attribute("data-step"))
            delay = median(page.evaluate("delays")[1:])
            yield Result(
                f"The stepper on {count_calls(negamax, board):,} nodes",
                f"a median under {allowed} ms from key to paint",
                f"{delay:.0f} ms over {len(steps)} steps",
                delay < allowed and len(steps) == PRESSES,
            )


@dataclass
class Cost:
    """What a kernel has used so far."""

    cpu_seconds: float = 0
    peak_bytes: int = 0


@contextmanager
def watching_kernel() -> Iterator[Cost]:
    """Sample the kernel, which is this program's only child, while the block runs."""
    cost, done = Cost(), threading.Event()

    def sample() -> None:
        kernels: list[psutil.Process] = []
        while not done.wait(0.02):
            kernels = kernels or psutil.Process().children(recursive=True)
            with suppress(psutil.Error):
                memory = sum(kernel.memory_info().rss for kernel in kernels)
                cpu = sum(sum(kernel.cpu_times()[:2]) for kernel in kernels)
                cost.peak_bytes = max(cost.peak_bytes, memory)
                cost.cpu_seconds = max(cost.cpu_seconds, cpu)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield cost
    finally:
        done.set()
        sampler.join()


def measure_notebooks() -> Iterator[Result]:
    from oandx.course.folders import NOTEBOOKS
    from oandx.course.publish.refresh import run_notebook

    paths = sorted(NOTEBOOKS.glob("*.ipynb"))
    if not paths:
        raise Unavailable(f"there are no notebooks in {NOTEBOOKS}")
    for path in paths:
        with watching_kernel() as cost:
            start = perf_counter()
            run_notebook(path)
            seconds = perf_counter() - start
        megabytes = cost.peak_bytes / 1e6
        yield Result(
            path.name,
            "under 20 s of CPU and 450 MB",
            f"{cost.cpu_seconds:.1f} s of CPU ({seconds:.1f} s in all), "
            f"{megabytes:.0f} MB",
            cost.cpu_seconds < 20 and megabytes < 450,
        )
