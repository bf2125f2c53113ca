import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from referee.errors import RefereeError
from referee.io.photos import find_photos, load_photo, save_photo
from tests.support.videos import clock_picture, is_upright, time_shown

PICTURE = clock_picture(2)
RGB = Image.fromarray(PICTURE[..., ::-1])
# How a camera stores the picture for each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def oriented(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif.tobytes()


def assert_is_the_picture(image):
    assert image.dtype == np.uint8 and is_upright(image) and time_shown(image) == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("Zoë 九.JPG", "RGB"),
        ("a.jpg", "CMYK"),
        ("a.png", "RGBA"),
        ("a.png", "P"),
        ("a.webp", "RGB"),
        ("a.tif", "RGB"),
    ],
)
def test_formats(tmp_path, name, mode):
    RGB.convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name)
    assert_is_the_picture(load_photo(tmp_path / name).image)


@pytest.mark.parametrize("orientation", STORED)
def test_exif_rotation(tmp_path, orientation):
    RGB.transpose(STORED[orientation]).save(tmp_path / "a.jpg", exif=oriented(orientation))
    assert_is_the_picture(load_photo(tmp_path / "a.jpg").image)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_damaged_exif_is_passed_over(tmp_path, name):
    RGB.save(tmp_path / name, exif=b"Exif\0\0garbage!")
    assert_is_the_picture(load_photo(tmp_path / name).image)


def test_an_iphone_photo_is_turned_once_whatever_its_name(tmp_path):
    pillow_heif.from_pillow(RGB.transpose(STORED[6])).save(tmp_path / "IMG_1.jpg", exif=oriented(6))
    assert_is_the_picture(load_photo(tmp_path / "IMG_1.jpg").image)


def test_sixteen_bits(tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), PICTURE.astype(np.uint16) * 257)
    assert np.array_equal(load_photo(tmp_path / "a.png").image, PICTURE)


@pytest.mark.parametrize("depth", [np.uint8(1), np.uint16(257)])
def test_greyscale_keeps_its_tones(tmp_path, depth):
    cv2.imwrite(str(tmp_path / "a.png"), PICTURE[..., 1].astype(depth.dtype) * depth)
    assert np.array_equal(load_photo(tmp_path / "a.png").image, PICTURE[..., [1, 1, 1]])


@pytest.mark.parametrize("picture", [PICTURE, PICTURE[..., 1]], ids=["colour", "grey"])
@pytest.mark.parametrize(
    ("kind", "white"),
    [
        ("f4", 1),
        ("f4", 255),
        ("f8", 1),
        ("u2", 255),
        ("u2", 4095),
        ("u2", 65_535),
        ("i2", 32_767),
        ("i4", 255),
        ("i4", 65_535),
        ("i4", 2**31 - 1),
    ],
)
def test_a_deep_tiff_gives_the_same_pixels_as_eight_bits(tmp_path, picture, kind, white):
    samples = picture / 255 * white
    samples = (samples if kind[0] == "f" else samples.round()).astype(kind)
    cv2.imwrite(str(tmp_path / "a.tif"), samples, [cv2.IMWRITE_TIFF_COMPRESSION, 1])
    assert np.array_equal(load_photo(tmp_path / "a.tif").image, load_photo(picture).image)


def test_a_few_wild_floats_do_not_darken_the_rest():
    samples = PICTURE / 255
    samples[0, :3] = [[np.nan], [np.inf], [5000]]
    assert np.array_equal(load_photo(samples).image[1:], PICTURE[1:])


@pytest.mark.parametrize("mode", ["RGB", "F"])
def test_a_tiff_is_turned_once(tmp_path, mode):
    RGB.convert(mode).transpose(STORED[6]).save(tmp_path / "a.tif", exif=oriented(6))
    assert time_shown(load_photo(tmp_path / "a.tif").image) == 2


def test_an_array_or_an_open_file_will_do(tmp_path):
    RGB.save(tmp_path / "a.png")
    with (tmp_path / "a.png").open("rb") as file:
        mirrored_view = PICTURE[:, ::-1].copy()[:, ::-1]
        for source in (file, PICTURE, mirrored_view, cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA)):
            assert np.array_equal(load_photo(source).image, PICTURE)
        assert not file.closed
    for grey in PICTURE[..., 1], PICTURE[..., 1:2]:
        assert np.array_equal(load_photo(grey).image, PICTURE[..., [1, 1, 1]])


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (None, "from NoneType"),
        (b"\x89PNG", "io.BytesIO"),
        (io.StringIO("a"), "binary file"),
        (io.BytesIO(b"notes"), "That file is not a photo"),
        (PICTURE.transpose(2, 0, 1), r"shape \(3, 96, 160\)"),
        (PICTURE[:0], "not a picture"),
        (PICTURE > 9, "array of bool"),
    ],
)
def test_anything_else_is_refused_with_what_to_give(source, says):
    with pytest.raises(RefereeError, match=says):
        load_photo(source)


def test_what_is_transparent_does_not_show(tmp_path):
    hidden = RGB.convert("RGBA")
    hidden.putalpha(0)
    hidden.save(tmp_path / "a.png")
    assert np.ptp(load_photo(tmp_path / "a.png").image) == 0


def test_48_megapixels_are_shrunk_and_say_by_how_much(tmp_path):
    RGB.transpose(STORED[6]).resize((6000, 8000), Image.Resampling.NEAREST).save(
        tmp_path / "a.jpg", exif=oriented(6)
    )
    photo = load_photo(tmp_path / "a.jpg")
    assert_is_the_picture(photo.image)
    assert (photo.image.shape, photo.scale) == ((3000, 4000, 3), 2)


@pytest.mark.parametrize("side", [14_400, 60_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(tmp_path, side):
    RGB.save(tmp_path / "a.png")
    data = bytearray((tmp_path / "a.png").read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(RefereeError, match=f"limit is {70 if side < 20_000 else 210} megapixels"):
        load_photo(tmp_path / "a.png")


def test_bad_files_say_what_is_wrong(tmp_path):
    save_photo(tmp_path / "cut.jpg", PICTURE)
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "cut.jpg").read_bytes()[:-200])
    (tmp_path / "notes.jpg").write_text("not a picture")
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "folder").mkdir()
    causes = {
        "cut.jpg": "damaged",
        "notes.jpg": "not a photo",
        "empty.jpg": "is empty",
        "folder": "no photos",
    }
    for name, cause in {**causes, "gone.jpg": "no file", "x" * 300: "Cannot read|no file"}.items():
        with pytest.raises(RefereeError, match=cause):
            load_photo(tmp_path / name)


def test_a_folder_stands_for_its_photos_and_other_names_stay_as_given(tmp_path):
    for name in ("b.HEIC", "A.jpg", "._A.jpg", "notes.txt"):
        (tmp_path / name).touch()
    found = find_photos(["./z.png", str(tmp_path)])
    assert found == ["./z.png", str(tmp_path / "A.jpg"), str(tmp_path / "b.HEIC")]


def test_wildcards_are_expanded_as_a_shell_would(tmp_path):
    folder = tmp_path / "cards [new]"
    folder.mkdir()
    for name in ("set2.jpg", "Set1.jpg", "set1.txt", "other.jpg"):
        (folder / name).touch()
    assert find_photos([str(folder / "?et*.jpg")]) == [str(folder / "Set1.jpg"), str(folder / "set2.jpg")]
    assert find_photos([nothing := str(folder / "*.png")]) == [nothing]
