"""Nothing on the report's page is out of sight, on a telephone or on A4."""

import numpy as np
import pandas as pd
import pytest

from bmeg_eval.report import make_report
from tests.tools.browser import chromium

pytestmark = pytest.mark.browser
TUMOURS = [
    "Squamous cell carcinoma",
    "Basal cell carcinoma",
    "Malignant melanoma",
    "Seborrhoeic keratosis",
    "Benign melanocytic naevus",
    "Dermatofibrosarcoma protuberans",
]
MODELS = ["resnet50_finetuned_on_dermoscopy", "VisionTransformerLargePatch16", "knn", "forest", "c"]
BEYOND = """() => [...document.querySelectorAll("th, td, caption, p, li, img, h1, h2")]
    .filter(each => each.getBoundingClientRect().right > innerWidth + 0.5
        || each.scrollWidth > each.clientWidth + 1)
    .map(each => each.outerHTML.slice(0, 120))"""


def labelled(classes, models, **options):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: rng.choice(classes, 600) for name in ["y", *models]})
    table["hospital"] = rng.choice([f"Prince of Wales Hospital {at}" for at in range(5)], 600)
    return make_report(table, truth="y", pred=models, name="x" * 70 + ".csv", **options)


def risks():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: rng.random(400) for name in MODELS[:2]})
    table = table.assign(y=rng.random(400) < table[MODELS[0]], sex=rng.choice(["F", "M"], 400))
    return make_report(table, truth="y", score=MODELS[:2], threshold=0.2, by="sex")


REPORTS = {
    "six long names": lambda: labelled(TUMOURS, MODELS[:2], by="hospital"),
    "forty classes": lambda: labelled([f"cell type {at}" for at in range(40)], MODELS[:1]),
    "clusters": lambda: labelled(TUMOURS, MODELS, task="clustering"),
    "large amounts": lambda: labelled(np.arange(1, 99) * 123_456.7, MODELS[:3], task="regression"),
    "risks": risks,
}


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        yield page


@pytest.mark.parametrize("name", REPORTS)
def test_everything_fits(page, name):
    page.set_content(REPORTS[name]().to_html())
    for media, width in (("screen", 390), ("screen", 700), ("screen", 1280), ("print", 680)):
        page.emulate_media(media=media)  # A4, less its margins, is 680 px wide
        page.set_viewport_size({"width": width, "height": 844})
        assert page.evaluate(BEYOND) == [], (media, width)
        box = page.locator(".conclusion").bounding_box()
        assert box["y"] + box["height"] < 844
    assert page.evaluate("[...document.images].every(each => each.naturalWidth > 0)")
    assert not page.outside
