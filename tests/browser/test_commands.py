"""What `oandx start` and `oandx site` give a reader, on the real course."""

import json
import os
import re
import subprocess
import sys
import time
from urllib.parse import urlsplit

import nbformat
import pytest
from lab import PATIENCE, ROOT, offline_page, stop
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from oandx.cli import main

NAMES = sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb"))
NUMBERED = [name for name in NAMES if name[0].isdigit()]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder)]) == 0
    return folder


def test_next_leads_from_the_index_through_every_lesson(site, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link").first.click()
    for name in NUMBERED:
        page.wait_for_url((site / f"{name}.html").as_uri())
        for link in page.locator("a[href]").evaluate_all("all => all.map(a => a.href)"):
            if link.startswith("file:"):
                assert (site / urlsplit(link).path.rpartition("/")[2]).is_file()
        if name != NUMBERED[-1]:
            page.locator("a[rel=next]").last.click()
    assert page.errors == []


@pytest.mark.parametrize(
    ("name", "dark"),
    [
        ("index", False),
        ("03_negamax", True),
        *(pytest.param(name, False, marks=pytest.mark.slow) for name in NAMES),
    ],
)
def test_a_page_is_accessible_and_asks_for_nothing_else(site, browser, axe, name, dark):
    page = offline_page(browser, dark=dark)
    with page.context:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((site / f"{name}.html").as_uri())
        page.locator("details").evaluate_all("all => all.forEach(d => d.open = true)")
        assert axe(page.locator("html")) == []
        assert [url for url in asked if not url.startswith("data:")] == [page.url]
        assert page.errors == []


@pytest.mark.parametrize("name", ["index", *NAMES])
def test_a_page_fits_a_phone_with_its_questions_answered(site, browser, name):
    page = offline_page(browser, width=360, height=640)
    with page.context:
        page.goto((site / f"{name}.html").as_uri())
        width = "document.documentElement.scrollWidth"
        assert page.evaluate(width) <= 360
        unanswered = page.evaluate("""() => {
          for (const box of document.querySelectorAll(".ox-answers input"))
            box.value = 1;
          for (const row of document.querySelectorAll(".ox-predict .ox-answers"))
            row.querySelector("button").click();
          for (const folded of document.querySelectorAll("details")) folded.open = true;
          return document.querySelectorAll(".ox-predict:not([data-answered])").length;
        }""")
        assert unanswered == 0
        assert page.evaluate(width) <= 360


def test_a_stepper_is_live_and_saves_its_step(page, tmp_path):
    board = 'OandX.parse(".X./XO./OOX")'
    cell = new_code_cell(f"from oandx import *\nwatch(negamax, {board})")
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "one.ipynb")
    assert main(["site", str(tmp_path), "--notebooks", str(tmp_path)]) == 0
    page.goto((tmp_path / "one.html").as_uri())
    stepper = page.locator(".oandx-live .ox-stepper")
    sentence = stepper.locator(".ox-sentence")
    before = sentence.inner_text()
    stepper.press("ArrowRight")
    expect(sentence).not_to_have_text(before)
    for kind in ("SVG", "PNG", "PDF"):  # the page's security policy must allow these
        with page.expect_download() as saved:
            stepper.get_by_role("button", name=kind).click()
        assert kind.encode() in saved.value.path().read_bytes()[:100].upper()
    assert page.errors == []


@pytest.mark.slow
def test_start_opens_the_first_notebook_on_loopback_behind_a_token(page, tmp_path):
    kinds = ("JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME")
    environment = os.environ | {f"{kind}_DIR": str(tmp_path / kind) for kind in kinds}
    environment.pop("JUPYTER_TOKEN", None)
    options = ["--no-browser", "--allow-root", "--LabApp.news_url=None"]
    options.append("--LabApp.extension_manager=readonly")
    log = tmp_path / "log"
    with log.open("w") as file:
        command = [sys.executable, "-m", "oandx", "start", "--", *options]
        server = subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=file)
    try:
        deadline = time.monotonic() + PATIENCE
        address = r"http://127\.0\.0\.1:\d+/lab\S*token=\w{16,}\s"
        while not (printed := re.search(address, log.read_text())):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        (running,) = (tmp_path / "JUPYTER_RUNTIME").glob("jpserver-*.json")
        settings = json.loads(running.read_text())
        assert settings["hostname"] == "localhost"
        assert (tmp_path / "oandx-course").samefile(settings["root_dir"])

        url = printed[0].strip()
        files = f"http://{urlsplit(url).netloc}/api/contents"
        assert page.request.get(files).status == 403
        page.goto(url)
        tab = page.get_by_role("tab", name="00_start_here.ipynb")
        expect(tab).to_be_visible(timeout=PATIENCE * 1000)
    finally:
        stop(server)
