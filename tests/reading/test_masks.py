"""Masks as drawing programs, ImageJ, NumPy and scanners save them."""

import nibabel
import numpy as np
import pytest
import tifffile
from PIL import Image

from bmeg_eval.reading import masks
from bmeg_eval.reading.masks import Mask, grid_difference, label_name, mask_files, read_mask

FLAT = np.pad(np.uint8([[0, 1, 1, 2], [0, 1, 2, 2]]), 3)
VOLUME = np.stack([FLAT, FLAT[::-1, ::-1], FLAT, 0 * FLAT, FLAT])
COLOURS = np.uint8([[0, 0, 0], [255, 0, 0], [0, 255, 0]])
SOFT_BRUSH = np.uint8([[[255, alpha] for alpha in (0, 9, 120, 255)]] * 2)
INVERTING = np.uint8([[255 - value] * 3 for value in range(256)])


def with_palette(path, colours=COLOURS):
    image = Image.fromarray(FLAT)
    image.putpalette(colours.tobytes())
    image.save(path)


def black_last(path, **options):
    image = Image.fromarray(2 - FLAT)
    image.putpalette(COLOURS[::-1].tobytes())
    image.save(path, **options)


def scaled(path):
    nibabel.save(nibabel.Nifti1Image(VOLUME * 1.0, np.eye(4), dtype="int16"), path)


def stated_twice(pixdim, affine):
    def save(path):
        image = nibabel.Nifti1Image(VOLUME, np.diag([*affine, 1]))
        image.header.set_zooms(pixdim)
        nibabel.save(image, path)

    return save


def nifti(path, labels=VOLUME, sizes=(2.5, 0.5, 0.7), unit="mm"):
    image = nibabel.Nifti1Image(labels, np.diag([*sizes, 1]))
    image.header.set_xyzt_units(unit)
    nibabel.save(image, path)


@pytest.mark.parametrize(
    ("name", "save", "expected"),
    [
        ("grey.PNG", lambda path: Image.fromarray(FLAT).save(path), FLAT),
        ("bits.png", lambda path: Image.fromarray(FLAT > 0).save(path), FLAT > 0),
        ("deep.png", lambda path: Image.fromarray(FLAT * np.uint16(300)).save(path), FLAT * 300.0),
        ("rgb.png", lambda path: Image.fromarray(FLAT).convert("RGBA").save(path), FLAT),
        ("palette.png", with_palette, FLAT),
        ("inverting.png", lambda path: with_palette(path, INVERTING), FLAT),
        ("quantised.png", black_last, FLAT),
        ("see-through.png", lambda path: black_last(path, transparency=2), FLAT),
        ("scaled.nii", scaled, VOLUME),
        (
            "greys.png",
            lambda path: with_palette(path, np.uint8([[0] * 3, [9] * 3, [18] * 3])),
            9 * FLAT,
        ),
        ("clear.png", lambda path: Image.fromarray(np.dstack([0 * FLAT, FLAT])).save(path), FLAT),
        ("lzw.tif", lambda path: Image.fromarray(FLAT).save(path, compression="tiff_lzw"), FLAT),
        ("rgb.tif", lambda path: Image.fromarray(FLAT).convert("RGB").save(path), FLAT),
        ("stack.tiff", lambda path: tifffile.imwrite(path, VOLUME), VOLUME),
        (
            "thin.tif",
            lambda path: tifffile.imwrite(
                path, VOLUME[:3], photometric="rgb", planarconfig="separate"
            ),
            VOLUME[:3],
        ),
        ("batch.npy", lambda path: np.save(path, VOLUME[None, ..., None] * 1.0), VOLUME),
        ("one.npz", lambda path: np.savez_compressed(path, VOLUME), VOLUME),
        ("scan.nii.gz", nifti, VOLUME),
        ("floats.nii", lambda path: nifti(path, VOLUME[..., None] * np.float32(1)), VOLUME),
    ],
)
def test_each_way_of_saving_gives_the_labels(tmp_path, name, save, expected):
    save(tmp_path / name)
    assert np.array_equal(read_mask(tmp_path / name).labels, expected)


def test_each_colour_is_a_label(tmp_path):
    Image.fromarray(COLOURS[FLAT]).save(tmp_path / "a.png")
    labels = read_mask(tmp_path / "a.png").labels
    names = np.vectorize(label_name)(labels)
    assert np.array_equal(names, np.array(["0", "#ff0000", "#00ff00"])[FLAT])


def test_each_colour_may_have_an_opacity_of_its_own(tmp_path):
    colours = np.uint8([[0, 0, 0, 0], [255, 0, 0, 80], [0, 255, 0, 160], [0, 0, 255, 255]])
    Image.fromarray(colours[[[0, 1], [2, 3]], :]).save(tmp_path / "a.png")
    names = np.vectorize(label_name)(read_mask(tmp_path / "a.png").labels)
    assert names.tolist() == [["0", "#ff0000"], ["#00ff00", "#0000ff"]]


IMAGEJ = {"imagej": True, "resolution": (1 / 700, 1 / 500)}
TWO_UNITS = {"axes": "ZYX", "spacing": 2.5, "unit": "micron", "zunit": "mm"}
OME = {"axes": "ZYX", "PhysicalSizeZ": 2500, "PhysicalSizeY": 500, "PhysicalSizeX": 700}


@pytest.mark.parametrize(
    ("name", "save", "spacing"),
    [
        ("a.nii", nifti, (2.5, 0.5, 0.7)),
        ("a.nii", lambda path: nifti(path, sizes=(2500, 500, 700), unit="micron"), (2.5, 0.5, 0.7)),
        ("a.nii", lambda path: nifti(path, VOLUME[:1]), (0.5, 0.7)),
        ("a.nii", stated_twice((1, 1, 1), (2.5, 0.5, 0.7)), (2.5, 0.5, 0.7)),
        ("a.nii", stated_twice((2.5, 0.5, 0.7), (1, 1, 1)), (2.5, 0.5, 0.7)),
        (
            "a.tif",
            lambda path: tifffile.imwrite(
                path, VOLUME, **IMAGEJ, metadata={"axes": "ZYX", "spacing": 2500, "unit": "um"}
            ),
            (2.5, 0.5, 0.7),
        ),
        (
            "a.tif",
            lambda path: tifffile.imwrite(path, VOLUME, **IMAGEJ, metadata=TWO_UNITS),
            (2.5, 0.5, 0.7),
        ),
        (
            "a.tif",
            lambda path: tifffile.imwrite(
                path, FLAT, **IMAGEJ, metadata={"unit": "um", "zunit": "pixel"}
            ),
            (0.5, 0.7),
        ),
        ("a.ome.tif", lambda path: tifffile.imwrite(path, VOLUME, metadata=OME), (2.5, 0.5, 0.7)),
        ("a.tif", lambda path: Image.fromarray(FLAT).save(path, dpi=(300, 300)), None),
    ],
)
def test_the_spacing_is_in_millimetres_in_the_order_of_the_axes(tmp_path, name, save, spacing):
    save(tmp_path / name)
    assert read_mask(tmp_path / name).spacing == pytest.approx(spacing)


@pytest.mark.parametrize(
    ("name", "save", "message"),
    [
        ("a.npy", lambda path: np.save(path, FLAT / 4), "holds 0.25.*threshold"),
        ("a.npy", lambda path: np.save(path, np.where(FLAT, np.nan, 0)), "holds nan"),
        ("a.npy", lambda path: np.save(path, np.stack([VOLUME] * 2)), "2 or 3 axes"),
        ("a.npy", lambda path: np.save(path, COLOURS[FLAT]), "colour"),
        ("a.npy", lambda path: np.save(path, np.array({"mask": FLAT})), "cannot be read"),
        ("a.npz", lambda path: np.savez(path, image=FLAT, mask=FLAT), "'image', 'mask'"),
        ("a.nii", lambda path: nifti(path, np.stack([VOLUME] * 2, -1)), "argmax"),
        ("a.nii", stated_twice((2, 2, 2), (3, 3, 3)), "2 x 2 x 2 by its pixdim, but 3 x 3 x 3"),
        ("a.png", lambda path: Image.fromarray(FLAT).save(path, "JPEG"), "JPEG"),
        ("a.png", lambda path: Image.fromarray(SOFT_BRUSH).save(path), "partly transparent"),
        *(
            (f"a{end}", lambda path: path.write_bytes(b"oops"), "cannot be read")
            for end in (".png", ".tif", ".npy", ".nii.gz")
        ),
    ],
)
def test_what_is_not_a_mask_is_refused_by_name(tmp_path, name, save, message):
    save(tmp_path / name)
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        read_mask(tmp_path / name)


def test_a_huge_volume_is_refused_from_its_header(tmp_path, monkeypatch):
    monkeypatch.setattr(masks, "MAX_VOXELS", 100)
    nifti(tmp_path / "a.nii")
    with pytest.raises(ValueError, match="limit is 100 voxels"):
        read_mask(tmp_path / "a.nii")


def test_grids():
    def on(labels=VOLUME, sizes=(1, 1, 2), flip=1, origin=0):
        affine = np.diag([flip * sizes[0], *sizes[1:], 1.0])
        affine[0, 3] = origin
        return Mask(labels, sizes, affine)

    assert not grid_difference(on(), on(sizes=(1.00001, 1, 2), origin=1e-4))
    assert not grid_difference(on(), Mask(VOLUME))
    assert grid_difference(on(), on(VOLUME.T)) == "shapes 5 x 8 x 10 and 10 x 8 x 5"
    assert grid_difference(on(), on(sizes=(1, 1, 1))) == "voxels of 1 x 1 x 2 mm and 1 x 1 x 1 mm"
    assert "directions" in grid_difference(on(), on(flip=-1))
    assert grid_difference(on(), on(origin=3)) == "origins 3 mm apart"


def test_a_case_is_a_name_less_its_ending(tmp_path):
    for name in ("p.1.nii.gz", "p.2.PNG", "._p.2.PNG", "Thumbs.db", "notes.txt"):
        (tmp_path / name).touch()
    found, others = mask_files(tmp_path)
    assert (list(found), others) == (["p.1", "p.2"], ["notes.txt"])
    (tmp_path / "p.1.npy").touch()
    with pytest.raises(ValueError, match="both the case 'p.1'"):
        mask_files(tmp_path)


def test_probabilities_saved_beside_a_mask_are_no_second_mask(tmp_path):
    np.save(tmp_path / "a.npy", FLAT)
    np.savez(tmp_path / "a.npz", probabilities=FLAT / 2)
    assert mask_files(tmp_path) == ({"a": tmp_path / "a.npy"}, ["a.npz"])
