"""Saved answers of every format must open whole. Never edit or regenerate a released fixture.

The format 1 file answers every question of its release, so a changed draw or key fails here too.
"""

import json
import shutil
from pathlib import Path

import pytest

from bmeg_eval.practice import check, numbers, progress, saved, sign_in
from bmeg_eval.practice.marking import recheck
from bmeg_eval.practice.registry import find

FIXTURES = Path(__file__).with_name("fixtures")
FORMAT_1, FORMAT_2 = (FIXTURES / f"answers_format_{number}.json" for number in (1, 2))


@pytest.mark.parametrize("path", [FORMAT_1, FORMAT_2], ids=lambda path: path.stem)
def test_each_attempt_has_the_verdict_that_it_was_saved_with(path):
    answers = saved.decode(path.read_bytes())
    for name, record in json.loads(path.read_bytes())["questions"].items():
        marked = recheck(find(name), answers)
        assert [(m.correct, m.after_solution, m.disputed) for m in marked] == [
            (a["outcome"] == "correct", a["after_solution"], False) for a in record["attempts"]
        ]


def test_format_1_is_migrated_by_the_first_write_and_loses_nothing():
    shutil.copy(FORMAT_1, "answers.json")
    assert "1155012345" in str(progress())
    assert Path("answers.json").read_bytes() == FORMAT_1.read_bytes()
    check("screening.precision", 0.5)
    now = json.loads(Path("answers.json").read_bytes())
    assert now["version"] == 2
    assert now["questions"]["screening.precision"]["attempts"].pop()["answer"] == 0.5
    for name, old in json.loads(FORMAT_1.read_bytes())["questions"].items():
        new = now["questions"][name]
        assert (new["variant"], new["solutions_seen"]) == (old["variant"], old["solutions_seen"])
        pairs = zip(old["attempts"], new["attempts"], strict=True)
        assert all(before.items() <= after.items() for before, after in pairs)


def test_numbers_seen_under_format_1_stay_even_where_nothing_was_answered():
    old = {"format": saved.FORMAT, "version": 1, "student": "s1", "questions": {}}
    Path("answers.json").write_text(json.dumps(old), "utf-8")
    sign_in("s2")
    assert numbers("clinic.f1") == find("clinic.f1").variant("s1", 0)


def test_two_laptops_merge_and_a_copy_shares_its_fingerprints():
    first, second = (saved.decode(path.read_bytes()) for path in (FORMAT_1, FORMAT_2))
    question = find("clinic.precision")
    both = recheck(question, saved.merge(first, second))
    assert sorted((m.drawn_for, m.correct) for m in both) == [
        ("1155012345", True),
        ("guest", False),
        ("guest", True),
    ]
    assert saved.merge(second, second) == second
    copied = second | {"student": "someone else"}
    prints = [{m.fingerprint for m in recheck(question, file)} for file in (second, copied, first)]
    assert prints[0] == prints[1]
    assert not prints[0] & prints[2]


@pytest.mark.parametrize(
    ("name", "typed"), [("five_cells.rand_index", "R = 0.6"), ("donor_blood.metric", "recall")]
)
def test_text_that_format_1_saved_as_wrong_stays_wrong_but_can_be_given_again(name, typed):
    attempt = {"student": "s1", "variant": 0, "answer": typed, "outcome": "wrong", "time": "2026"}
    record = {"variant": 0, "solutions_seen": [], "attempts": [attempt]}
    old = {"format": saved.FORMAT, "version": 1, "student": "s1", "questions": {name: record}}
    Path("answers.json").write_text(json.dumps(old), "utf-8")
    check(name, typed)
    marked = recheck(find(name), saved.decode(Path("answers.json").read_bytes()))
    assert [(m.correct, m.unread, m.disputed) for m in marked] == [
        (False, True, False),
        (True, False, False),
    ]
