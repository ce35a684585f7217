"""A student's journey through an exercise notebook in JupyterLab. SHOTS=folder keeps pictures."""

import json
import os
from pathlib import Path

import pytest

from bmeg_eval.practice import saved
from bmeg_eval.practice.marking import recheck
from bmeg_eval.practice.registry import find
from tests.lessons import in_lab
from tests.lessons.accessibility import violations
from tests.tools.browser import chromium

pytestmark = pytest.mark.browser

PATH = "exercises/01_confusion_matrix.ipynb"
SIGN_IN = (
    f"{in_lab.NOTEBOOK}.content.widgets.find(cell => cell.model.type == 'code').model.sharedModel"
)
TOO_WIDE = """() => [...document.querySelectorAll('.bmeg-form, .bmeg-form *')]
    .filter(part => part.scrollWidth > part.clientWidth + 2 && part.clientWidth > 1)
    .filter(part => !part.matches('input, mjx-container *'))
    .map(part => part.outerHTML.slice(0, 99))"""


def form(page, name):
    return page.locator(".bmeg-form", has_text=f"({name})").last


def says(part, text):
    try:
        part.get_by_text(text).first.wait_for(timeout=60_000)
    except Exception:
        shot(part, "failed")
        raise


def shot(part, name):
    if folder := os.environ.get("SHOTS"):
        part.screenshot(path=Path(folder, f"{name}.png"))


def answer_by_keyboard(page, course):
    record = json.loads((course / "answers.json").read_bytes())["questions"]["clinic.precision"]
    n = find("clinic.precision").variant(record["seed"], 0)
    precision, keys = form(page, "clinic.precision"), page.keyboard
    precision.get_by_label("Your answer").focus()
    keys.type(f"P = {n.tp} out of {n.tp + 1000}")
    keys.press("Enter")  # at once, before the kernel has had all the keystrokes
    says(precision, "Read as")
    says(precision, "Not yet.")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    for typed, asked in ((n.tp, "Step 1 of 3"), (1000, "Step 2 of 3")):
        says(precision, asked)
        precision.get_by_label(asked[:6]).and_(page.locator(":focus")).wait_for(timeout=60_000)
        keys.type(str(typed))
        keys.press("Enter")
    says(precision, "follows rightly")
    shot(precision, "step")
    precision.get_by_label("Your answer").fill(f"{n.tp}/{n.tp + n.fp}")
    keys.press("Enter")
    says(precision, "Saved, but you have not signed in")
    says(precision, "Correct.")

    choice = form(page, "surgery.metric")
    choice.get_by_role("radio").first.focus()
    for key in ("Space", "ArrowDown", "ArrowDown", "Tab", "Space"):
        keys.press(key)
    says(choice, "Correct.")


def look_in_every_way(page):
    """What is too wide or inaccessible."""
    faults = []
    for theme, width in (("JupyterLab Dark", 480), ("JupyterLab Light", 960)):  # 480 is 200% zoom
        in_lab.use_theme(page, theme)
        page.set_viewport_size({"width": width, "height": 1400})
        for name in ("ward.counts", "clinic.f1", "surgery.metric"):
            shot(form(page, name), f"{name}-{width}")
        shot(page.locator(".bmeg-form", has_text="Progress of").first, f"end-{width}")
        faults += page.evaluate(TOO_WIDE) + violations(page, ".bmeg-form")
    return faults


def bring_in(page, wrap_up, content):
    with page.expect_file_chooser() as chooser:
        wrap_up.get_by_role("button", name="Bring in").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": content})


def test_a_student_answers_signs_in_late_revises_hands_in_and_comes_back(tmp_path):
    course = tmp_path / "course"
    with in_lab.lab(tmp_path) as address, chromium() as page:
        page.set_viewport_size({"width": 960, "height": 1400})
        in_lab.open_notebook(page, address, PATH)
        in_lab.command(page, "application:toggle-left-area")
        says(page, "Your own numbers will fill each")
        shot(page, "before")
        in_lab.run_all(page)
        end = page.locator(".bmeg-form", has_text="Progress of").first
        answer_by_keyboard(page, course)
        table = form(page, "clinic.precision").locator("table").inner_text()
        end.get_by_role("button", name="Hand in").click()
        says(end, "You have not signed in")

        page.evaluate(f"{SIGN_IN}.setSource({SIGN_IN}.getSource().replace('...', '\"S1\"'))")
        in_lab.run_all(page)
        says(form(page, "clinic.precision"), "Saved as s1")
        assert form(page, "clinic.precision").locator("table").inner_text() == table

        f1 = form(page, "clinic.f1")
        f1.get_by_label("Your answer").fill("0.0001")
        for name, reply in (("Check", "Not yet"), ("Solution", "again"), ("Solution", "Worked")):
            f1.get_by_role("button", name=name, exact=True).click()
            says(f1, reply)
        end.get_by_role("button", name="Revise").click()
        says(end, "Revision 5 of 5")
        end.get_by_role("button", name="Hand in").click()
        with page.expect_download() as download:
            end.get_by_role("link", name="answers-s1.json").click()
        assert download.value.suggested_filename == "answers-s1.json"
        handed_in = saved.decode(Path(download.value.path()).read_bytes())
        assert [m.correct for m in recheck(find("clinic.precision"), handed_in)] == [False, True]
        faults = look_in_every_way(page)

        theirs = (Path(__file__).with_name("fixtures") / "answers_format_1.json").read_bytes()
        bring_in(page, end, theirs)
        says(end, "That file is the work of 1155012345")
        bring_in(page, end, theirs.replace(b"1155012345", b"s1", 1))
        says(form(page, "people.accuracy"), "Solved")

        in_lab.command(page, "docmanager:save")
        in_lab.stop_kernel(page)
        in_lab.open_notebook(page, address, PATH)
        page.get_by_text("What is its precision?").first.wait_for()
        dead = page.get_by_text("model not found")  # in the page, but shrunk to nothing
        dead.first.wait_for(state="attached")
        shot(page, "reopened")
        assert set(dead.evaluate_all("all => all.map(e => getComputedStyle(e).fontSize)")) == {
            "0px"
        }
        assert not faults, "\n".join(faults)
