"""Seeded random walks through the live slides: keys, clicks and reloads, in either window.

The browser tests take a short walk of each lesson. For longer ones:
python -m tests.tools.walk [LESSON ...] [--steps 400] [--seed 1]
"""

import argparse
import random
import re
from collections import Counter

import nbformat

from bmeg_eval.course.lessons import find_lesson
from bmeg_eval.course.rehearsal import SIZES, open_lesson
from tests.tools.browser import chromium, serving

FORWARD, BACK = ["PageDown", "ArrowRight", "ArrowDown", "Space"], ["PageUp", "ArrowLeft", "ArrowUp"]
# In a notebook these cut, add, delete, convert, merge, restart, edit and select.
STRAY = [*"xadddmyvzcr001i", "Shift+M", "Enter", "Delete", "Backspace", "Control+Shift+Minus"]
CLICKABLE = {
    "prose": ".prose",
    "code": "pre[contenteditable]",
    "button": ".jupyter-button",
    "control": ".jupyter-widgets :is([tabindex], [type=checkbox]):not(button, select)",
    "output": ".jp-OutputArea-output",
}

# Only what the room can see, and nothing of the script's own state.
SEEN = """() => {
    const sees = part => part.checkVisibility({visibilityProperty: true, opacityProperty: true});
    const all = [...document.querySelectorAll('section.slide')];
    const slide = all.find(sees), focus = document.activeElement;
    const steps = [...slide.querySelectorAll('.step')].filter(sees);
    const editors = [...document.querySelectorAll('pre[contenteditable]')];
    return {
        showing: all.filter(sees).length,
        place: [all.indexOf(slide) + 1, steps.length],
        counter: document.querySelector('#slide-number span').textContent,
        address: location.hash.split('/')[1],
        blank: getComputedStyle(document.body, '::after').content !== 'none',
        scrolls: slide.scrollHeight > slide.clientHeight,
        typing: focus.matches('[contenteditable], textarea, [type=text], [type=number]'),
        steering: focus !== document.body && !focus.matches('button'),
        pressing: focus.matches('button'),
        text: steps.map(step => step.textContent).join(' '),
        code: editors.map(editor => editor === focus ? null : editor.textContent.trim()),
        prose: [...document.querySelectorAll('.prose')].map(cell => {
            const copy = cell.cloneNode(true);
            copy.querySelectorAll('.tex').forEach(formula => formula.remove());
            return copy.textContent;
        }),
        outputs: document.body.matches('.ready')
            ? document.querySelectorAll('#stage .jp-OutputArea-child').length : null,
    };
}"""


def letters(text):
    return re.sub("[^A-Za-z]", "", text)


def opening(markdown):
    """The letters that some Markdown starts with, up to its first formula, link or tag."""
    text = markdown.removeprefix("<details><summary>Speaker notes</summary>")
    return letters(re.split(r"[$<\]]|```|!\[", text)[0])[:60]


class Script:
    """What the slides should be, read from the notebook by the rules in docs/presenting.md."""

    def __init__(self, lesson):
        self.places, self.notes, self.words, self.code = [], {}, {}, []
        slide, step, answering = 0, 0, False
        for cell in nbformat.read(lesson, as_version=4).cells:
            kind = cell.metadata.get("slideshow", {}).get("slide_type")
            tags = {tag.partition(":")[0] for tag in cell.metadata.get("tags", [])}
            if kind == "notes":
                self.notes.setdefault(slide, []).append(opening(cell.source))
            if kind in ("notes", "skip") or "check" in tags:
                continue
            if kind in ("slide", "subslide") or not slide:
                slide, step = slide + 1, 1
            elif kind == "fragment" or ("answer" in tags and not answering):
                step += 1
            answering = "answer" in tags
            if (slide, step) not in self.places:
                self.places.append((slide, step))
            if cell.cell_type == "markdown":
                self.words.setdefault((slide, step), []).append(opening(cell.source))
            elif "hide-input" not in tags:
                self.code.append(cell.source.strip())


class Walk:
    """`page` must have `lesson` open and run."""

    def __init__(self, page, lesson, seed):
        self.page, self.lesson, self.script = page, lesson, Script(lesson)
        self.dice, self.done = random.Random(seed), []
        self.saved = lesson.read_bytes()
        page.evaluate("document.activeElement.blur()")
        with page.expect_popup() as popup:
            page.keyboard.press("n")
        self.notes = popup.value
        self.notes.wait_for_selector("#count:not(:empty)")
        self.first = self.seen = page.evaluate(SEEN)

    def take(self, steps, reloads):
        actions = {self.move: 10, self.stray: 4, self.click: 6, self.blank: 1, self.jump: 1}
        plan = self.dice.choices(list(actions), list(actions.values()), k=steps)
        for at in self.dice.sample(range(steps // 4, steps), reloads):
            plan[at] = self.reload
        plan[self.dice.randrange(steps // 4)] = self.reload_notes
        try:
            for action in plan:
                self.check(action())
            self.page.wait_for_selector("body.ready", state="attached")
            self.page.evaluate("document.activeElement.blur()")
            self.check([self.at])
        except AssertionError as error:
            raise AssertionError(f"after {self.done[-12:]}: {error}") from error
        finally:
            self.notes.close()
        assert self.lesson.read_bytes() == self.saved
        return Counter(entry.split()[0] for entry in self.done)

    @property
    def at(self):
        return self.script.places.index(tuple(self.seen["place"]))

    def press(self, key, kind):
        """Returns whether a control on the slide may take the key for itself."""
        window = self.dice.choice([self.page, self.page, self.notes])
        self.done.append(f"{kind} {key}" + " in the notes" * (window is self.notes))
        window.keyboard.press(key)
        held = self.seen["steering"] or (self.seen["pressing"] and key == "Space")
        return held and window is self.page and not key.startswith("Page")

    # Each action returns the steps at which the slides may then be.

    def move(self):
        key = self.dice.choice(["PageDown"] * 4 + FORWARD * 2 + BACK)
        taken = self.press(key, "move")
        onward = self.at + (1 if key in FORWARD else -1)
        onward = min(max(onward, 0), len(self.script.places) - 1)
        if self.seen["blank"]:
            return [self.at]
        return [self.at, onward] if taken or self.seen["scrolls"] else [onward]

    def jump(self):
        if self.dice.random() < 0.7:  # or else a short walk would never leave the first slides
            self.done.append("jump by address")
            at = self.dice.randrange(len(self.script.places))
            address = "{}.{}".format(*self.script.places[at])
            self.page.evaluate(
                """to => new Promise(done => {
                    const hash = location.hash.replace(/[^/]+$/, to);
                    if (hash === location.hash) done();
                    addEventListener('hashchange', () => done(), {once: true});
                    location.hash = hash;
                })""",
                address,
            )
            return [at]
        key, at = self.dice.choice([("Home", 0), ("End", len(self.script.places) - 1)])
        return [at, self.at] if self.press(key, "jump") else [at]

    def stray(self):
        self.press(self.dice.choice(STRAY), "stray")
        return [self.at]

    def blank(self):
        self.press(self.dice.choice(["b", "."]), "blank")
        return [self.at]

    def click(self):
        boxes = self.page.evaluate(
            """kinds => Object.entries(kinds).flatMap(([kind, selector]) =>
                [...document.querySelectorAll(`.current .step:not(.later) :is(${selector})`)]
                .map(part => [kind, part.getBoundingClientRect().toJSON()])
                .filter(([, box]) => box.width > 2 && box.top > 0)
                .filter(([, box]) => box.bottom < innerHeight - 50))""",
            CLICKABLE,
        )
        if not boxes:
            return self.stray()
        kind = self.dice.choice(sorted({kind for kind, _ in boxes}))
        box = self.dice.choice([box for other, box in boxes if other == kind])
        x, y = (box[edge] + box[side] * self.dice.uniform(0.1, 0.9) for edge, side in _SIDES)
        if self.page.evaluate(
            "([x, y]) => !!document.elementFromPoint(x, y).closest('a, select')", [x, y]
        ):
            return self.stray()
        self.done.append(f"click-{kind}")
        self.page.mouse.click(x, y, click_count=self.dice.choice([1, 1, 2]))
        return [self.at]

    def reload(self):
        """The walk goes on at once, while the lesson runs again."""
        self.done.append("reload")
        self.page.reload()
        self.page.wait_for_selector(".slide.current")
        self.notes.wait_for_function("opener.slides.watchers.size")
        return [self.at]

    def reload_notes(self):
        self.done.append("reload-notes")
        self.notes.reload()
        self.notes.wait_for_selector("#count:not(:empty)")
        return [self.at]

    def check(self, allowed):
        seen = self.seen = self.page.evaluate(SEEN)
        slide, step = seen["place"]
        count = f"{slide} / {self.script.places[-1][0]}"
        assert seen["showing"] == 1
        assert self.at in allowed, f"at {seen['place']}, not {self.script.places[allowed[-1]]}"
        assert (seen["counter"], seen["address"]) == (count, f"{slide}.{step}")
        for words in self.script.words.get((slide, step), []):
            assert words in letters(seen["text"]), words

        told = self.notes.locator("#count, #notes, #next-title").all_text_contents()
        assert told[0] == f"Slide {count}"
        for note in self.script.notes.get(slide, ["Nonotesforthisslide"]):
            assert note in letters(told[1]), note
        assert (told[2] == "Next, on this slide") == ((slide, step + 1) in self.script.places)

        for shown, source in zip(seen["code"], self.script.code, strict=True):
            assert shown in (None, source), shown
        assert seen["prose"] == self.first["prose"]
        assert seen["outputs"] in (None, self.first["outputs"])


_SIDES = [("x", "width"), ("y", "height")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=list("123456"))
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    lessons = [find_lesson(name) for name in args.lessons]
    with serving("present", *lessons) as address, chromium() as page:
        for lesson in lessons:
            open_lesson(page, address, lesson.stem)
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                walk = Walk(page, lesson, f"{args.seed} {lesson.stem} {width}")
                taken = walk.take(args.steps, reloads=max(1, args.steps // 100))
                print(lesson.stem, f"{width}x{height}", dict(taken), flush=True)


if __name__ == "__main__":
    main()
