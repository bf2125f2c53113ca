"""Collects pictures to lay cards on: wood, cloth, stone, and photographs for clutter."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

LONGEST_SIDE = 640
NOT_COLOUR = ("_nm", "_gm", "_sm", "_rm", "tex_common", "tex_anim", "tex_lights")


def save(package: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob(f"{package.name}-*")):
        return
    for number, (name, picture) in enumerate(_pictures(package)):
        if picture is None or min(picture.shape[:2]) < 96 or picture.std() < 2:
            continue
        scale = min(1.0, LONGEST_SIDE / max(picture.shape))
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cv2.imwrite(str(folder / f"{package.name}-{number}-{name}.jpg"), picture)


def _pictures(package: Path) -> Iterator[tuple[str, np.ndarray | None]]:
    for file in sorted(package.rglob("*")):
        if file.suffix == ".pk3":
            with zipfile.ZipFile(file) as archive:
                for name in sorted(archive.namelist()):
                    if name.endswith((".png", ".jpg")) and not any(word in name for word in NOT_COLOUR):
                        data = np.frombuffer(archive.read(name), np.uint8)
                        yield Path(name).stem, cv2.imdecode(data, cv2.IMREAD_COLOR)
        elif file.suffix == ".pat":
            yield file.stem, _gimp_pattern(file.read_bytes())
        elif file.suffix in (".png", ".jpg") and file.is_file() and "gimp" not in package.name:
            yield file.stem, np.array(Image.open(file).convert("RGB"))[..., ::-1]


def _gimp_pattern(data: bytes) -> np.ndarray | None:
    header, _, width, height, channels = np.frombuffer(data, ">u4", 5).tolist()
    if channels != 3:
        return None
    return np.frombuffer(data, np.uint8, width * height * 3, header).reshape(height, width, 3)[..., ::-1]
