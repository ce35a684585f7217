"""Texts in other scripts, and texts that look the same but are stored differently."""

import unicodedata

import pytest

from bmeg_eval.metrics import text

OF_WORDS = {
    "bleu": lambda r, h: text.bleu(r, h, max_order=1),
    "13a": lambda r, h: text.bleu(r, h, max_order=1, tokenize="13a"),
    "several references": lambda r, h: text.modified_precision([r], h),
    "delta_bleu": lambda r, h: text.delta_bleu([r], h, reference_weights=[[1]], max_order=1),
    "self_bleu": lambda r, h: text.self_bleu(r + h, max_order=1),
    "rouge_n": lambda r, h: text.rouge_n(r, h).f1,
    "rouge_l": lambda r, h: text.rouge_l(r, h).f1,
    "chrf++": lambda r, h: text.chrf(r, h, word_order=2),
    "recognition": text.word_recognition_rate,
    "novelty": lambda r, h: 1 - text.novelty(r, h),
}
UNSPACED = [
    "病人今天没有发烧",
    "没有发烧",
    "病人的CT显示正常。",
    "病人今天没有发烧咳嗽 但是仍然感到头痛乏力",
    "熱はありません",
    "ผู้ป่วยไม่มีไข้",
    "អ្នកជំងឺមិនមានគ្រុន",
]


@pytest.mark.parametrize("metric", [*OF_WORDS.values(), text.chrf], ids=[*OF_WORDS, "chrf"])
@pytest.mark.parametrize("said", ["la fièvre a cessé", "bệnh nhân hết sốt", "열이 없습니다 오늘"])
def test_texts_that_look_the_same_are_the_same(metric, said):
    assert metric([said], [unicodedata.normalize("NFD", said)]) == pytest.approx(1)
    assert metric([f"\ufeff{said}\u200f"], [said]) == pytest.approx(1)


@pytest.mark.parametrize("metric", [text.rouge_n, text.rouge_l])
@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [("दिल", "दाल", "काम"), ("কাল", "কুল", "জ্বর"), ("பல்", "பால்", "வலி"), ("كَتَبَ", "كُتُب", "قلب")],
)
def test_a_vowel_sign_belongs_to_its_word(metric, first, second, shared):
    assert metric([first], [second]).f1 == 0
    assert metric([f"{first} {shared}।"], [f"{second} {shared}"]).f1 == 0.5


@pytest.mark.parametrize("metric", OF_WORDS)
def test_a_sentence_without_spaces_is_not_one_word(metric):
    for sentence in UNSPACED:
        for pair in ([sentence], ["a b"]), (["a b"], [sentence]):
            with pytest.raises(ValueError, match="no spaces between its words"):
                OF_WORDS[metric](*pair)


def test_the_ways_on_that_the_refusal_offers():
    said, heard = "病人今天没有发烧", "病人昨天没有发烧"
    assert text.word_error_rate([" ".join(said)], [" ".join(heard)]) == 1 / 8
    assert text.word_error_rate(["病人 今天 没有 发烧"], ["病人 昨天 没有 发烧"]) == 1 / 4
    assert text.chrf([said], [heard], char_order=1) == pytest.approx(7 / 8)


@pytest.mark.parametrize("fine", ["高血压", "冠状动脉 粥样硬化 严重", "Patient 欧阳修文 has fever"])
def test_long_words_and_names_are_still_words(fine):
    assert text.word_error_rate([fine], [fine]) == 0


def test_a_zero_width_space_parts_words():
    assert text.word_error_rate(["ไม่\u200bมี\u200bไข้"], ["ไม่ มี ไอ"]) == 1 / 3
