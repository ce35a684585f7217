import re

import pytest

from bmeg_eval.teaching.quiz import write_quiz


def papers(path):
    return path.read_text("utf-8").split("<section>")[1:]


def test_each_variant_has_its_own_numbers_and_its_worked_key(tmp_path):
    quiz, key = map(papers, write_quiz(tmp_path, variants=3, lessons=range(1, 7)))
    assert len(quiz) == len(key) == 3
    assert len({paper.split("<ol>")[1] for paper in quiz}) == 3
    for paper, worked in zip(quiz, key, strict=True):
        assert paper.count("<li>") == worked.count("<pre>") == 12
        assert "The answer is" not in paper
        for question in re.findall(r'<li>(.*?)<p class="answer', paper, re.S):
            assert question.strip() in worked


def test_too_many_variants_are_refused(tmp_path):
    with pytest.raises(ValueError, match="1 to 500"):
        write_quiz(tmp_path, variants=501, lessons=[1])
