"""Each bridged function is called in a tab just as the installed referee called it, and must agree."""

import base64
import copy
import pickle
from collections import defaultdict

import cv2
import numpy as np
import pytest

from datasets.films import Film, Script
from referee.io.health import is_black
from referee.placement import Profile
from referee.placement.applied import orient
from referee.placement.checkup import check_up
from referee.placement.fingerprint import compare, fingerprint
from referee.reader import networks
from referee.reader.reader import CardReader
from referee.ui.page.pictures import data_url
from referee.watcher.watcher import Watcher
from tests.support.site import hosting, started, tablet

NAMES = """GaussianBlur Sobel absdiff addWeighted blur calcOpticalFlowPyrLK connectedComponents contourArea
    convertScaleAbs convexHull copyMakeBorder cornerMinEigenVal cvtColor dilate erode fillConvexPoly flip
    getPerspectiveTransform getRectSubPix isContourConvex magnitude matchTemplate max medianBlur min multiply
    perspectiveTransform pyrDown resize rotate split transform warpAffine warpPerspective"""
CALL = """
import base64, pickle, cv2
from referee.reader import networks
name, args, named = pickle.loads(base64.b64decode(call))
answer = getattr(networks if hasattr(networks, name) else cv2, name)(*args, **named)
base64.b64encode(pickle.dumps(answer, 4)).decode()
"""


@pytest.fixture(scope="module")
def in_tab(playwright, site, tmp_path_factory):
    def call(name, *args, **named):
        sent = base64.b64encode(pickle.dumps((name, args, named), 4)).decode()
        script = "([code, call]) => python.runPython(code, { globals: python.toPy({ call }) })"
        return pickle.loads(base64.b64decode(worker.evaluate(script, [CALL, sent])))

    with hosting(site) as host, tablet(playwright, tmp_path_factory.mktemp("profile")) as browser:
        (worker,) = started(browser.new_page(), host.url).workers
        yield call


@pytest.fixture(scope="module")
def table():
    film = Film(Script(seed=1, max_turns=1))
    return film.picture(film.truth["turns"][0]["clear"])


@pytest.fixture(scope="module")
def recorded(table):
    """The first call of each kind, while a table is watched, knocked and checked."""
    calls = defaultdict(dict)

    def recording(name, real):
        def call(*args, **named):
            kind = [(a.dtype, a.ndim, len(a) < 99) if isinstance(a, np.ndarray) else type(a) for a in args]
            kind += [a for a in (*args[1:], *named.items()) if isinstance(a, int | tuple)][
                : 2 * (name != "getRectSubPix")
            ]
            if len(calls[name]) < 12 and str(kind) not in calls[name]:
                calls[name][str(kind)] = copy.deepcopy((args, named))
            return real(*args, **named)

        return call

    knocked = cv2.warpAffine(
        table, cv2.getRotationMatrix2D((600, 300), 1.5, 1), table.shape[1::-1], borderMode=1
    )
    with pytest.MonkeyPatch.context() as patch:
        for name in NAMES.split():
            patch.setattr(cv2, name, recording(name, getattr(cv2, name)))
        reader = CardReader()
        outlines = [card.outline for card in check_up(table, Profile(), "standard", reader).reading.cards]
        compare(fingerprint(table, outlines), knocked)
        for turned in Profile(rotate=90, mirror=True), Profile(rotate=180), Profile(rotate=270):
            is_black(orient(table[:90, :160], turned))
        data_url(table, 240)
        watcher = Watcher(reader, *table.shape[1::-1])
        for n, image in enumerate([table] * 3 + [knocked] * 4):
            watcher.again = -1
            list(watcher.look(n / 10, image))
    grey = cv2.cvtColor(table[200:240, 500:540], cv2.COLOR_BGR2GRAY).astype(np.float32)
    calls["matchTemplate"]["numerals"] = (grey, grey[3:35, 5:37], cv2.TM_CCOEFF_NORMED), {}
    calls["resize"]["lamp"] = (grey[:, :1], (64, 160)), {"interpolation": cv2.INTER_CUBIC}
    return calls


def assert_alike(name, ours, theirs):
    if name == "calcOpticalFlowPyrLK":
        both = (ours[1] & theirs[1])[:, 0] == 1
        assert both.sum() > 0.9 * max(ours[1].sum(), theirs[1].sum())
        assert np.percentile(abs(ours[0] - theirs[0])[both], 90) < 0.1
    elif name == "connectedComponents":
        assert ours[0] == theirs[0] == len(set(zip(ours[1].flat, theirs[1].flat, strict=True)))
    elif name == "convexHull":
        assert sorted(ours.tolist()) == sorted(theirs.tolist())
    elif name == "fillConvexPoly":  # pixels that a side only grazes
        assert (ours != theirs).sum() <= np.sqrt(theirs.sum())
    else:
        ours, theirs = np.asarray(ours), np.asarray(theirs)
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        exact = name in (
            "absdiff",
            "copyMakeBorder",
            "dilate",
            "erode",
            "flip",
            "max",
            "min",
            "rotate",
            "split",
        )
        leeway = 0 if exact else 1 if ours.dtype == np.uint8 else 1e-4 * abs(theirs.astype(float)).max()
        assert abs(ours.astype(float) - theirs).max() <= leeway


@pytest.mark.parametrize("name", NAMES.split())
def test_opencv(name, recorded, in_tab):
    assert recorded[name]
    for args, named in recorded[name].values():
        ours = in_tab(name, *args, **named)
        assert_alike(name, ours, getattr(cv2, name)(*args, **named))


def test_an_encoded_picture_decodes_to_itself(in_tab, table):
    part = table[:51, :77]
    assert (cv2.imdecode(in_tab("imencode", ".jpg", part)[1], cv2.IMREAD_COLOR) == part).all()


@pytest.mark.parametrize("name", networks.CROP_SHAPES)
def test_a_crop_network(name, in_tab, table):
    height, width = networks.CROP_SHAPES[name]
    crops = [table[y : y + height, 500 : 500 + width] for y in range(100, 600, 25)]
    for ours, theirs in zip(in_tab("classify", name, crops), networks.classify(name, crops), strict=True):
        assert ours == pytest.approx(theirs, abs=1e-3)


def test_the_finder(in_tab, table):
    planes = np.ascontiguousarray(table[:640:2, ::2].transpose(2, 0, 1), np.float32) / 128 - 1
    assert in_tab("run_finder", planes) == pytest.approx(networks.run_finder(planes), abs=1e-3)
