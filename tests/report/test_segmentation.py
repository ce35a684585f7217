"""Folders of masks: the nodule readers against MedPy, and the cases that go wrong."""

import json
import sys
import weakref

import nibabel
import numpy as np
import pytest
from PIL import Image
from scipy import stats

from bmeg_eval.cli import main
from bmeg_eval.datasets import load_nodules
from bmeg_eval.report import make_report
from bmeg_eval.report.tasks.segmentation import pairing
from tests.report.reading_back import from_csv, from_html, numbers

ORGANS = np.pad(np.uint8([[0, 1, 1, 2], [0, 1, 2, 2]]), 3)
FOUND = np.pad(np.uint8([[0, 1, 2, 2], [0, 0, 2, 2]]), 3)  # Dice 2/4 for label 1, and 6/7 for 2
LESION, EMPTY = (ORGANS == 1).view(np.uint8), 0 * ORGANS
ENLARGED = np.asarray(Image.fromarray(255 * LESION).resize((20, 16), Image.Resampling.BILINEAR))


def report_on(folder, truth, ending=".npy", **models):
    options = {name: models.pop(name) for name in ("missing", "spacing") if name in models}
    for name, cases in {"truth": truth, **models}.items():
        (folder / name).mkdir(exist_ok=True)
        for case, mask in cases.items():
            path = folder / name / f"{case}{ending}"
            np.save(path, mask) if ending == ".npy" else Image.fromarray(mask).save(path)
    return make_report(folder, task="segmentation", truth="truth", pred=list(models), **options)


def test_many_thin_structures_in_a_row_are_not_taken_for_a_blurred_edge(tmp_path):
    spine = np.pad(np.arange(1, 25, dtype=np.uint8).repeat(16).reshape(24, 4, 4), 3)
    report = report_on(tmp_path, {"a": spine}, model={"a": spine})
    assert report.models["model"]["dice"].value == 1


def test_a_blurred_edge_in_per_cent_is_refused(tmp_path):
    disc = np.clip(10 * (30 - np.hypot(*np.ogrid[-40:40, -40:40])), 0, 100).astype(np.uint8)
    with pytest.raises(ValueError, match="smoothed edges"):
        report_on(tmp_path, {"a": 1 * (disc > 50)}, model={"a": disc})


def by_medpy(truth, mask, spacing):
    from medpy.metric import binary as medpy

    distances = vars(medpy)["__surface_distances"]
    both = np.r_[distances(truth, mask, spacing), distances(mask, truth, spacing)]
    return [
        medpy.dc(mask, truth),
        medpy.jc(mask, truth),
        np.mean(both <= 1),
        medpy.hd95(mask, truth, spacing),
        medpy.assd(mask, truth, spacing),
    ]


@pytest.mark.system
def test_the_nodules_in_one_command(tmp_path, capsys):
    nodules, readers = load_nodules(), {"first": 0, "second": 1, "third": 2}
    for reader, at in readers.items():
        (tmp_path / reader).mkdir()
        for name, nodule in nodules.items():
            image = nibabel.Nifti1Image(
                nodule.masks[at].view(np.uint8), np.diag([*nodule.spacing, 1])
            )
            nibabel.save(image, tmp_path / reader / f"{name}.nii.gz")
    words = "--task segmentation --truth first --pred second --pred third --tolerance 1 --json"
    outs = [word for name in ("out.html", "out.csv") for word in ("--out", str(tmp_path / name))]
    assert main(["report", str(tmp_path), *words.split(), *outs]) == 0
    data, page = json.loads(capsys.readouterr().out), from_html(tmp_path / "out.html")
    assert list(from_csv(tmp_path / "out.csv")) == list(page)
    dice = []
    for column, reader in enumerate(["second", "third"], 1):
        expected = {
            name: by_medpy(each.masks[0], each.masks[readers[reader]], each.spacing)
            for name, each in nodules.items()
        }
        for case, _, _, *cells in page[f"{reader}: each case and label, worst first"][1:]:
            got, nodule = numbers(" ".join(cells)), nodules[case]
            sizes = nodule.masks[[0, readers[reader]]].sum((1, 2, 3)) * np.prod(nodule.spacing)
            assert got[:5] == pytest.approx(expected[case], abs=5.1e-4)
            assert got[5:] == pytest.approx(sizes, abs=0.051)
        table = np.array(list(expected.values()))
        means = [each["value"] for each in data["models"][reader].values()]
        assert means == pytest.approx(table.mean(0), rel=1e-6)
        medians = [float(row[column]) for row in page["Missed and missing cases, and medians"][-3:]]
        assert medians == pytest.approx(np.median(table, 0)[[0, 3, 4]], abs=5.1e-4)
        dice.append(table[:, 0])
    pair, paired = data["comparisons"][0], stats.ttest_rel(*dice)
    got = [pair["difference"]["low"], pair["difference"]["high"], pair["p_value"]]
    assert got == pytest.approx([*paired.confidence_interval(), paired.pvalue])
    assert (tmp_path / "out.html").read_text(encoding="utf-8").count('alt="Overlays of') == 2


def test_each_label_of_each_case_counts_and_no_voxels_are_pooled(tmp_path):
    report = report_on(tmp_path, {"a": ORGANS, "b": LESION}, model={"a": FOUND, "b": LESION})
    assert report.cases["dice"].tolist() == pytest.approx([2 / 4, 6 / 7, 1, np.nan], nan_ok=True)
    assert report.models["model"]["dice"].value == pytest.approx(((2 / 4 + 6 / 7) / 2 + 1) / 2)
    by_label = {g.name: (g.n, g.models["model"]["dice"].value) for g in report.subgroups["label"]}
    assert by_label == {"1": (2, 0.75), "2": (1, pytest.approx(6 / 7))}
    assert [(each.case, each.label) for each in report.overlays["model"]] == [
        ("a", "1"),
        ("a", "2"),
    ]
    assert "Forest plot of Dice by label" in report.to_html()


def test_missed_and_missing_cases_lower_the_mean_and_are_counted(tmp_path):
    truth = {"found": LESION, "missed": LESION, "lost": LESION, "clear": EMPTY, "alarm": EMPTY}
    drawn = {"found": LESION, "missed": EMPTY, "clear": EMPTY, "alarm": LESION, "spare": LESION}
    report = report_on(tmp_path, truth, model=drawn, other=truth)
    outcomes = report.cases.query("model == 'model'").set_index("case")["outcome"].to_dict()
    assert outcomes == {
        "found": "found",
        "missed": "missed",
        "lost": "no file",
        "clear": "rightly empty",
        "alarm": "false alarm",
    }
    assert report.models["model"]["dice"].value == 1 / 4
    assert report.medians["hausdorff_distance_95"]["model"] == np.inf
    said = " ".join(report.cautions)
    assert all(f"({case!r})" in said for case in ("lost", "spare", "missed", "alarm"))
    assert "has no file for 1 of 5 cases" in report.conclusion
    # Distances are not compared, or the model that skips the hard cases would win.
    assert [(c.metric, c.difference.value) for c in report.comparisons] == [("dice", -3 / 4)]
    assert json.loads(report.to_json())["medians"]["hausdorff_distance_95"]["model"] is None


def test_the_opening_compares_models_on_the_same_cases(tmp_path):
    truth = {f"{at:02}": LESION if at < 20 else EMPTY for at in range(40)}
    eager = {f"{at:02}": LESION if at < 35 else EMPTY for at in range(40)}  # Dice 20/35
    rough = {case: mask * (FOUND == 1) for case, mask in truth.items()}  # Dice 2/4 each
    report = report_on(tmp_path, truth, eager=eager, rough=rough)
    assert [each["dice"].value for each in report.models.values()] == pytest.approx([20 / 35, 0.5])
    shared = f"is {25 / 35:.3f} against {20 / 35:.3f}, a difference of {5 / 35:.3f}"
    assert shared in report.conclusion
    assert report.conclusion.index("'rough'") < report.conclusion.index("'eager'")
    alone = report_on(tmp_path, truth, eager=eager).conclusion
    assert "over 35 cases; it rightly left 5 more empty" in alone


def test_leaving_out_the_only_label_is_refused(tmp_path):
    with pytest.raises(ValueError, match="every true mask is empty"):
        report_on(tmp_path, {"a": 255 * LESION}, model={"a": 255 * (FOUND > 0)}, missing="255")


def test_a_model_that_marks_everything_is_scored(tmp_path):
    report = report_on(tmp_path, {"a": LESION}, model={"a": 1 + EMPTY})
    assert report.models["model"]["dice"].value == pytest.approx(2 * 3 / (3 + 80))


def test_white_and_one_are_the_same_foreground(tmp_path):
    truth = {"a": 255 * LESION, "b": 255 * LESION, "c": EMPTY}
    report = report_on(tmp_path, truth, ".png", model={"a": LESION, "b": EMPTY, "c": LESION})
    assert report.cases[["label", "dice"]].values.tolist() == [["1", 1], ["1", 0], ["1", 0]]


def test_a_disc_and_its_cup_in_grey_and_white_are_two_labels(tmp_path):
    eye = np.pad(np.pad(np.full((4, 4), 255, np.uint8), 2, constant_values=128), 3)
    report = report_on(tmp_path, {"a": eye}, ".png", model={"a": np.roll(eye, 1, axis=0)})
    assert report.cases["dice"].tolist() == pytest.approx([36 / 48, 12 / 16])


def test_a_palette_that_a_program_chose_scores_as_its_colours(tmp_path):
    def save(folder, case, mask, order):
        (tmp_path / folder).mkdir(exist_ok=True)
        image = Image.fromarray(np.argsort(order).astype(np.uint8)[mask])
        image.putpalette(np.uint8([[0, 0, 0], [255, 0, 0], [0, 255, 0]])[order].tobytes())
        image.save(tmp_path / folder / f"{case}.png")
        return lambda: make_report(tmp_path, task="segmentation", truth="truth", pred="model")

    save("truth", "a", ORGANS, [1, 0, 2])
    assert save("model", "a", FOUND, [0, 1, 2])().cases["dice"].tolist() == [2 / 4, 6 / 7]
    with pytest.raises(ValueError, match="case 'b' numbers its colours unlike the others"):
        save("truth", "b", ORGANS, [0, 2, 1])()


def test_colours_are_labels(tmp_path):
    colours = np.uint8([[0, 0, 0], [255, 0, 0], [0, 255, 0]])
    report = report_on(tmp_path, {"a": colours[ORGANS]}, ".png", model={"a": colours[FOUND]})
    dice = report.cases.set_index("label")["dice"].to_dict()
    assert dice == pytest.approx({"#ff0000": 2 / 4, "#00ff00": 6 / 7})


def test_unlabelled_voxels_are_no_organ(tmp_path):
    truth, found = ORGANS.copy(), FOUND.copy()
    truth[0], found[0, :4] = 255, 1
    with pytest.raises(ValueError, match="--missing 255"):
        report_on(tmp_path, {"a": truth}, model={"a": found})
    report = report_on(tmp_path, {"a": truth}, model={"a": found}, missing=255)
    assert report.models["model"]["jaccard"].value == pytest.approx((1 / 3 + 3 / 4) / 2)


@pytest.mark.system
@pytest.mark.parametrize("order", "CF")
def test_a_thin_structure_at_the_edge_keeps_its_surface(tmp_path, order):
    truth, found = np.zeros((2, 12, 14, 3), np.uint8)
    truth[0:9, 2:12, 0], found[3:8, 1:9, 0] = 1, 1
    truth, found = np.asarray(truth, order=order), np.asarray(found, order=order)
    report = report_on(tmp_path, {"a": truth}, model={"a": found}, spacing=[1, 2, 3])
    got = report.cases.iloc[0][["hausdorff_distance_95", "average_surface_distance"]].tolist()
    assert got == pytest.approx(by_medpy(truth, found, (1, 2, 3))[3:])
    assert report.unit == "mm"


@pytest.mark.parametrize(
    ("truth", "model", "message"),
    [
        ({"a": ORGANS}, {"a": FOUND.T}, "grids of case 'a' differ.*8 x 10 and 10 x 8"),
        ({"a": ORGANS}, {"a_pred": FOUND}, r"No mask in 'model' \('a_pred'\) has the name"),
        ({"a": ORGANS}, {}, "no PNG, TIFF, NumPy or NIfTI file"),
        ({"a": ORGANS}, {"a": 100 * FOUND}, "labels '1', '2', but 'model' has '100', '200'"),
        ({"a": EMPTY}, {"a": EMPTY}, "Every mask is empty"),
        ({"a": np.eye(3)[ORGANS]}, {"a": np.eye(3)[FOUND]}, "one-hot"),
        ({"a": ORGANS}, {"a": np.arange(176, 256).reshape(8, 10)}, "smoothed edges"),
        ({"a": 255 * LESION.repeat(2, 0).repeat(2, 1)}, {"a": ENLARGED}, "smoothed edges"),
        ({"a": 255 * LESION - (np.eye(8, 10, 1) * LESION)}, {"a": 255 * LESION}, "smoothed edges"),
        ({"a": 255 - 255 * LESION}, {"a": 255 - 255 * LESION}, "like a white background"),
        ({"a": ORGANS + 1}, {"a": FOUND + 1}, "like a white background"),
        ({"a": LESION}, {"a": 1 - LESION}, "like black on white"),
        ({"a": LESION.repeat(2, 0).repeat(2, 1)}, {"a": 257.0 * ENLARGED}, "smoothed edges"),
        ({"a": np.where(ORGANS == 2, 255, ORGANS)}, {"a": 255 * LESION}, "may mark unlabelled"),
    ],
)
def test_refusals(tmp_path, truth, model, message):
    with pytest.raises(ValueError, match=message):
        report_on(tmp_path, truth, model=model)


def test_masks_are_read_one_case_at_a_time(tmp_path, monkeypatch):
    read, alive, most = pairing.read_mask, [], []

    def watched(path):
        mask = read(path)
        alive.append(weakref.ref(mask.labels))
        most.append(sum(each() is not None for each in alive))
        return mask

    monkeypatch.setattr(pairing, "read_mask", watched)
    report_on(tmp_path, dict.fromkeys(range(9), ORGANS), model=dict.fromkeys(range(9), FOUND))
    assert len(most) == 18 and max(most) <= 4  # this case's two, and the last's until it is scored


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only text as a name")
def test_names_that_are_not_utf_8_are_shown_by_their_codes(tmp_path):
    (folder := tmp_path / "\udce9tude").mkdir()  # Latin-1, as an old zip file unpacks
    cases = dict.fromkeys(["caf\udce9", "caf\udce8"], LESION)
    report = report_on(folder, cases, **{"mod\udce8le": dict.fromkeys(cases, EMPTY)})
    for ending in ("html", "csv", "xlsx", "md", "tex"):
        report.save(tmp_path / f"report.{ending}")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(name in page for name in (r"\xe9tude", r"mod\xe8le", r"caf\xe9", r"caf\xe8"))
