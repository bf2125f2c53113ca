"""Imports run one way."""

import ast
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tests.support.shared import REPOSITORY

# A part may import those in the layers before its own.
LAYERS = (
    {"ranks", "inference", "models", "presets", "demo"},
    {"messages"},
    {"text"},
    {"errors"},
    {"storage"},
    {"documents"},
    {"game", "practice", "reader", "io"},
    {"watcher", "table", "hearing"},
    {"score", "placement"},
    {"store", "learning"},
    {"runtime"},
    {"printing", "classroom"},
    {"report"},
    {"ui"},
    {"cli", "tab", "__init__"},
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


def test_no_modules_import_each_other_in_a_circle():
    modules = {".".join(p.relative_to(REPOSITORY).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")}
    uses = {
        module: {used for name in imports_of(path) for used in (name, name.rpartition(".")[0])}
        & modules.keys()
        for module, path in modules.items()
    }
    assert "referee.score.match" in uses["referee.runtime.table"]
    TopologicalSorter(uses).prepare()


@pytest.mark.parametrize("part", ["messages", "game", "practice", "table", "score"])
def test_the_core_has_no_pixels_threads_files_clock_or_words(imports, part):
    assert libraries(imports, part) <= {"msgspec"}
    outside = {"threading", "concurrent", "asyncio", "os", "pathlib", "time", "datetime", "uuid", "random"}
    impure = "referee.text", "referee.io", "referee.storage", "referee.inference"
    used = {name for user, name in imports if user == part}
    assert not {name for name in used if name.split(".")[0] in outside}
    assert not {name for name in used if name.startswith(impure)}


def test_onnxruntime_is_imported_only_where_its_telemetry_is_switched_off(imports):
    assert {part for part, name in imports if name.split(".")[0] == "onnxruntime"} == {"inference"}


def test_no_name_means_two_classes():
    trees = (ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert not [name for name, count in names.items() if count > 1 and not name.startswith("_")]


def test_the_table_knows_no_game(imports):
    ours = {".".join(name.split(".")[:3]) for part, name in imports if part == "table" and "referee." in name}
    allowed = ("referee.table", "referee.ranks", "referee.messages")
    assert not {name for name in ours if not name.startswith(allowed)}


def test_nothing_between_frames_and_calls_reads_a_clock(imports):
    clocks = {(part, name) for part, name in imports if name.split(".")[0] in ("time", "datetime")}
    assert not {(part, name) for part, name in clocks if part in ("reader", "watcher")}


def test_the_product_needs_no_training_code(imports):
    assert not {(part, name) for part, name in imports if name.split(".")[0] in NEVER_SHIPPED}
