"""Each export is read back and marked by the rules of the site's importer, or of the standard."""

import html
import re
import xml.etree.ElementTree as ET
import zipfile
from pathlib import Path

import pytest

from bmeg_eval.cli import main
from bmeg_eval.teaching.selection import quiz_pools
from tests.teaching.classes import put

OWN = r"""
from bmeg_eval.practice import Choice, Mistake, Option, Question

def draw(dice):
    return {"tp": dice.whole(2, 9), "fp": dice.whole(40, 90)}

TOLD = "Is <b> & ~ } # \\ text?"
QUESTIONS = [
    Question(
        id="mine.rate", lesson="mine", prompt="TP {tp}, FP {fp} <i> é\n\nPrecision?", draw=draw,
        answer=lambda n: n.tp / (n.tp + n.fp),
        mistakes=[Mistake("other", lambda n: n.fp / (n.tp + n.fp), TOLD)],
    ),
    Question(
        id="mine.parts", lesson="mine", prompt="TP {tp}, FP {fp} {{1:NM:=1}}\n\nCount.", draw=draw,
        parts=["alarms", "hits"], answer=lambda n: [n.tp + n.fp, n.tp],
        mistakes=[Mistake("other", lambda n: [n.fp, n.tp], TOLD)],
    ),
    Choice(
        id="mine.choice", lesson="mine", prompt="Which?", correct="B",
        options=[Option("a < b", TOLD), Option("good", "Yes.")],
    ),
]
"""
TOLD = "Is <b> & ~ } # \\ text?"


def exported(site, *words):
    put(".", {"mine.py": OWN, "secret": "the same in every run"})
    assert main(["quiz", *(words or ["mine", "--questions", "mine.py"]), "--for", site]) == 0
    return Path(f"bmeg-quiz/quiz-{site}")


def shown(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def cases(text):
    """Answers that must be right, and a slip, worked out from the question's text alone."""
    tp, fp = map(int, re.search(r"TP (\d+), FP (\d+)", text).groups())
    if "Precision" in text:
        assert "<i> é" in text
        return [tp / (tp + fp), float(f"{tp / (tp + fp):.2g}")], round(fp / (tp + fp), 2)
    return ([tp], None) if "one: hits" in text else ([tp + fp], fp)


def packaged(path):
    """The manifest lists every file. Tags are returned without their namespaces."""
    with zipfile.ZipFile(path.with_suffix(".zip")) as archive:
        files = {name: ET.fromstring(archive.read(name)) for name in archive.namelist()}
    for element in (element for root in files.values() for element in root.iter()):
        element.tag = element.tag.partition("}")[2]
    listed = [file.get("href") for file in files.pop("imsmanifest.xml").iter("file")]
    assert listed == list(files)
    return list(files.values())


def moodle_marks(answers, given):
    """The first answer whose tolerance holds it counts."""
    fitting = (a[2:] for a in answers if abs(given - float(a[0])) <= float(a[1]))
    return next(fitting, (False, ""))


def test_moodle_marks_and_diagnoses():
    root = ET.parse(exported("moodle").with_suffix(".xml")).getroot()
    kinds = [question.get("type") for question in root]
    assert kinds == ["category", *["numerical"] * 20, "category", *["cloze"] * 20, *kinds[-2:]]
    assert len({question.findtext("questiontext/text") for question in root[1:21]}) == 20
    for question in root[1:21]:
        answers = [
            (a.findtext("text"), a.findtext("tolerance"), a.get("fraction") == "100")
            + (shown(a.findtext("feedback/text")),)
            for a in question.iter("answer")
        ]
        right, slip = cases(shown(question.findtext("questiontext/text")))
        assert all(moodle_marks(answers, value)[0] for value in right)
        assert moodle_marks(answers, slip) == (False, TOLD)
        assert not moodle_marks(answers, right[0] + 0.02)[0]
    for question in root[22:42]:
        text = question.findtext("questiontext/text")
        alarms, hits = re.findall(r"\{\d*:(?:NUMERICAL|NM):(.*?)(?<!\\)\}", text)
        [total], slip = cases(shown(text))
        answers = [
            (value, width, bool(sign), shown(html.unescape(told)))
            for sign, value, width, told in re.findall(r"(=?)([-\d.]+):([\d.]+)#?([^~]*)", alarms)
        ]
        assert moodle_marks(answers, total)[0]
        assert moodle_marks(answers, slip) == (False, TOLD)
        assert hits.startswith(f"={total - slip}:0")
    options = [(shown(a.findtext("text")), a.get("fraction")) for a in root[-1].iter("answer")]
    assert options == [("a < b", "0"), ("good", "100")]


def test_canvas_is_given_no_wrong_number_since_it_would_accept_it():
    [root] = packaged(exported("canvas"))
    groups = root.findall("assessment/section/section")
    assert [len(group.findall("item")) for group in groups] == [20, 20, 1]
    assert {group.findtext(".//selection_number") for group in groups} == {"1"}
    *numerical, choice = root.iter("item")
    for item in numerical:
        ranges = [(float(a[0].text), float(a[1].text)) for a in item.iter("and")]
        right, slip = cases(shown(item.findtext("presentation/material/mattext")))
        assert all(any(low <= value <= high for low, high in ranges) for value in right)
        if slip:
            assert not any(low <= slip <= high for low, high in ranges)
            assert TOLD in shown(item.findtext("itemfeedback//mattext"))
    [scoring] = [c for c in choice.iter("respcondition") if c.find("setvar") is not None]
    label = choice.find(f".//response_label[@ident='{scoring.findtext('.//varequal')}']")
    assert shown(label.findtext(".//mattext")) == "good"


def test_blackboard_gets_qti_and_its_own_upload_files():
    folder = exported("blackboard")
    *numerical, choice = packaged(folder)

    def marks(item, given):
        for branch in item.find(".//responseCondition"):
            low, high, score, told = (value.text for value in branch.iter("baseValue"))
            if float(low) <= given <= float(high):
                feedback = item.findall(f"modalFeedback[@identifier='{told}']")
                return score, "".join(text for each in feedback for text in each.itertext())

    for item in numerical:
        right, slip = cases("".join(item.find("itemBody").itertext()))
        assert {marks(item, value)[0] for value in right} == {"1"}
        assert slip is None or marks(item, slip) == ("0", TOLD)
    key = choice.findtext(".//correctResponse/value")
    assert choice.findtext(f".//simpleChoice[@identifier='{key}']/p") == "good"

    for line in (folder / "mine-rate.txt").read_text("ascii").splitlines():
        kind, text, key, width = line.split("\t")
        right, slip = cases(shown(text))
        fits = [abs(value - float(key)) <= float(width) for value in (*right, slip)]
        assert (kind, fits) == ("NUM", [True, True, False])
    line = shown((folder / "mine-choice.txt").read_text("ascii"))
    assert line.split("\t") == ["MC", "Which?", "a < b", "incorrect", "good", "correct"]


@pytest.mark.parametrize("site", ["moodle", "canvas", "blackboard"])
def test_every_question_of_the_course_exports(site):
    pools = quiz_pools(range(1, 99))
    path = exported(site, *(pool.lesson for pool in pools), "--variants", "1")
    if site == "moodle":
        names = [name.text for name in ET.parse(path.with_suffix(".xml")).findall(".//name/text")]
    else:
        items = (item for root in packaged(path) for item in root.iter())
        names = [item.get("title") for item in items if item.tag in ("item", "assessmentItem")]
    assert names == [f"{question.id} 01" for pool in pools for question in pool.course]
