"""Imports run one way."""

import ast
import sys
from pathlib import Path

import pytest

from tests.support.shared import REPOSITORY

# A part may import those in the layers before its own.
LAYERS = (
    {"ranks", "models", "presets", "demo"},
    {"messages"},
    {"text"},
    {"errors"},
    {"storage"},
    {"documents"},
    {"game", "reader", "io"},
    {"watcher", "table"},
    {"score", "placement", "diagnosis"},
    {"store", "learning"},
    {"runtime"},
    {"printing"},
    {"report"},
    {"ui"},
    {"cli", "__init__"},
    {"__main__"},
)
LAYER = {part: height for height, parts in enumerate(LAYERS) for part in parts}
NEVER_SHIPPED = {"torch", "onnx", "datasets", "models", "calibration", "tests"}
PACKAGE = REPOSITORY / "referee"


def imports_of(path: Path) -> set[str]:
    """Full dotted names, those inside functions too."""
    found = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            above = path.relative_to(REPOSITORY).parts[: -node.level] if node.level else ()
            found |= {".".join(filter(None, [*above, node.module, alias.name])) for alias in node.names}
    return found


@pytest.fixture(scope="module")
def imports() -> set[tuple[str, str]]:
    """Each part of the package, with each name that it imports."""
    return {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), name)
        for path in PACKAGE.rglob("*.py")
        for name in imports_of(path)
    }


def libraries(imports, part):
    return {name.split(".")[0] for user, name in imports if user == part} - {
        "referee",
        *sys.stdlib_module_names,
    }


def test_each_part_imports_only_the_layers_below_it(imports):
    inside = {(part, name.split(".")[1]) for part, name in imports if name.startswith("referee.")}
    assert ("score", "game") in inside
    backward = {(part, used) for part, used in inside if part != used and LAYER.get(used, -1) >= LAYER[part]}
    assert not backward


def test_the_rules_need_only_the_standard_library(imports):
    assert not libraries(imports, "game")


def test_the_table_sees_no_pixels_and_knows_no_game(imports):
    assert not libraries(imports, "table") & {"cv2", "PIL", "onnxruntime"}
    ours = {".".join(name.split(".")[:3]) for part, name in imports if part == "table" and "referee." in name}
    allowed = ("referee.table", "referee.ranks", "referee.messages")
    assert not {name for name in ours if not name.startswith(allowed)}


def test_nothing_between_frames_and_calls_reads_a_clock(imports):
    clocks = {(part, name) for part, name in imports if name.split(".")[0] in ("time", "datetime")}
    assert not {(part, name) for part, name in clocks if part in ("game", "reader", "watcher", "table")}


def test_the_product_needs_no_training_code(imports):
    assert not {(part, name) for part, name in imports if name.split(".")[0] in NEVER_SHIPPED}
