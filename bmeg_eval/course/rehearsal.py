"""`bmeg-eval present --check`: go through the live slides in a browser, and say what is wrong."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bmeg_eval._shared.keeping import write_keeping_edits
from bmeg_eval.course import server
from bmeg_eval.course.deck import slides_html
from bmeg_eval.course.pdf import find_browser

SIZES = ((1024, 768), (1920, 1080))
_PATIENCE = 600  # seconds for one lesson to run
_HAS_RUN = """name => document.body.matches('.ready')
    && (!name || decodeURIComponent(slides.state.prefix) === name + '/')"""
_INSPECT = "async () => (await import('./slide-assets/live/faults.js')).inspect(slides)"


def open_lesson(page: Any, address: str, name: str = "") -> None:
    """Open a lesson (by default, the one presented) and wait until it has run."""
    if name and page.url.startswith(address.partition("?")[0]):
        page.evaluate("name => { location.hash = name; }", quote(name))
    else:
        page.goto("about:blank")
        page.goto(f"{address}#{quote(name)}")
    page.wait_for_function(_HAS_RUN, arg=name, polling=200)


def each_slide(page: Any) -> Iterator[tuple[int, list[str]]]:
    """Show each slide with all its steps, and yield its number and its faults."""
    for number in range(1, page.locator(".slide").count() + 1):
        page.evaluate("n => slides.go(slides.places.findLastIndex(at => at.number == n))", number)
        yield number, page.evaluate(_INSPECT)


def rehearse(
    page: Any, sizes: Sequence[tuple[int, int]], every_slide: bool = False
) -> Iterator[tuple[str, str, bytes]]:
    """For the open lesson, yield what is wrong, and the name and content of a screenshot."""
    banner = page.locator("#slide-error:visible")
    for error in banner.all_inner_texts():
        yield error, "error.png", page.screenshot()
        banner.click()
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for number, faults in each_slide(page):
            if faults or every_slide:
                topic = page.inner_text("#slide-topic")
                where = f"slide {number}{topic and f' ({topic})'} at {width} x {height}"
                said = f"{where}: {'; '.join(faults)}" if faults else ""
                yield said, f"slide-{number:02}-{width}x{height}.png", page.screenshot()


def check(
    lessons: Sequence[Path], sizes: Sequence[tuple[int, int]], folder: Path, every_slide: bool
) -> int:
    """Print each fault with the path of its screenshot. The exit status is 1 if there are any."""
    if not find_spec("playwright"):
        raise ValueError(
            "--check needs one more package: pip install playwright"
            " (with uv: uv run --extra slides bmeg-eval present --check ...)"
        )
    if not (program := find_browser()):
        raise ValueError("--check needs Chrome, Edge or Chromium, and found none. Install one.")
    from playwright.sync_api import Error, sync_playwright

    for lesson in lessons:
        slides_html(lesson, {})  # refuses one that could not be opened
    found = 0
    with server.running("present", *lessons) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.set_default_timeout(_PATIENCE * 1000)
        for lesson in lessons:
            try:
                open_lesson(page, address, lesson.stem)
                shots = list(rehearse(page, sizes, every_slide))
            except Error as error:
                raise OSError(f"{lesson} could not be checked. {error.message}") from error
            changes = write_keeping_edits(
                folder / lesson.stem,
                {name: picture for _, name, picture in shots},
                retire=lambda name: True,
            )
            faults = [(said, folder / lesson.stem / name) for said, name, _ in shots if said]
            verdict = f"{len(faults)} to mend" if faults else "all fit"
            print(f"{lesson.name}: {page.locator('.slide').count()} slides, {verdict}")
            for said, path in faults:
                print(f"  {said}\n    {path}")
            print(*(f"  {line}\n" for line in changes.notices()), sep="", end="", flush=True)
            found += len(faults)
    return 1 if found else 0
