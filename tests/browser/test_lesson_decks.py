"""The course's own lessons as live slides. One server shows them all."""

import pytest

from bmeg_eval._shared.folders import course_root
from bmeg_eval.course.lessons import lessons_in
from bmeg_eval.course.rehearsal import SIZES, each_slide, open_lesson
from tests.tools.browser import chromium, serving
from tests.tools.walk import Script, Walk

pytestmark = pytest.mark.browser
LESSONS = lessons_in(course_root() / "notebooks")
STEPS = 40

LAYOUT = """slide => {
    const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
    const size = text => parseFloat(getComputedStyle(text).fontSize) * scale;
    return {
        body: Math.min(99, ...[...slide.querySelectorAll('.prose :is(p, li)')].map(size)),
        reach: slide.querySelector('.content').getBoundingClientRect().bottom / innerHeight,
    };
}"""


@pytest.fixture(scope="module")
def hall():
    with serving("present", *LESSONS) as address, chromium(has_touch=True) as page:
        yield page, address
        assert not page.outside


def needs(*numbers):
    chosen = [LESSONS[number] for number in numbers]
    return pytest.mark.parametrize("lesson", chosen, ids=[path.stem for path in chosen])


def opened(hall, lesson, size):
    page, address = hall
    page.set_viewport_size({"width": size[0], "height": size[1]})
    if f"#{lesson.stem}/" not in page.url:
        open_lesson(page, address, lesson.stem)
    return page


def assert_fits(page, lesson):
    found = page.locator("#slide-error:visible").all_inner_texts()
    for number, faults in each_slide(page):
        layout = page.locator(".slide.current").evaluate(LAYOUT)
        faults += [f"body text of {layout['body']} px"] * (layout["body"] < 23.99)
        faults += ["the lower half is empty"] * (layout["reach"] < 0.5)
        found += [f"slide {number}: {fault}" for fault in faults]
    assert found == []
    assert number == Script(lesson).places[-1][0]


def centre(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_with_a_finger(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, places in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        points = [{"x": x, "y": y} for x, y in places]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.detach()


def drag_with_the_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def assert_picture_can_be_handled(page):
    """By mouse, finger and keys. None of them moves the slide."""
    picture = page.locator(".slide.current svg.bmeg-stage")
    next(number for number, _ in each_slide(page) if picture.count())
    counter, panel = page.inner_text("#slide-number"), page.locator(".slide.current .bmeg-panel")
    grip = picture.get_by_role("slider").first
    first = grip.get_attribute("aria-valuetext")
    at_first = "([grip, first, same]) => (grip.ariaValueText === first) === same"

    def moves_and_is_reset(move):
        move()
        page.wait_for_function(at_first, arg=[grip.element_handle(), first, False])
        panel.get_by_role("button", name="Reset").click()
        page.wait_for_function(at_first, arg=[grip.element_handle(), first, True])
        page.wait_for_function(
            "!document.querySelector('.current').getAnimations({subtree: true}).length"
        )

    width = picture.bounding_box()["width"]
    for drag in (drag_with_the_mouse, drag_with_a_finger):
        x, y = centre(grip)
        moves_and_is_reset(lambda drag=drag, x=x, y=y: drag(page, (x, y), (x + width / 6, y)))
    moves_and_is_reset(lambda: grip.press("ArrowRight"))
    assert page.inner_text("#slide-number") == counter


@needs(0, *range(7, len(LESSONS)))
def test_every_slide_uses_the_screen_and_fits_it(hall, lesson):
    for size in SIZES:
        assert_fits(opened(hall, lesson, size), lesson)


@pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)
@needs(1, 2, 3, 4, 5, 6)
def test_the_lecture_fits_and_survives_a_random_walk(hall, lesson, size):
    page = opened(hall, lesson, size)
    assert_fits(page, lesson)
    if lesson.name[:2] in ("02", "03", "06"):
        assert_picture_can_be_handled(page)
    page.keyboard.press("Home")
    # A reload runs the lesson again, so each lesson gets one, at either size in turn.
    reloads = int(size == SIZES[int(lesson.name[:2]) % 2])
    Walk(page, lesson, f"{lesson.stem} {size}").take(STEPS, reloads)
