"""The five networks. Plain 3 × 3 convolutions, because those are what processors run fastest."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.reader import alignment, labels
from referee.reader.crops import CORNER_SIZE, FACE_SIZE, INDEX_HEIGHT, INDEX_WIDTH


class Conv(nn.Module):
    """Convolution, batch norm and ReLU. The kernel is kept as a matrix, which the Muon optimiser needs."""

    def __init__(self, before: int, after: int, size: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.shape, self.stride, self.padding = (after, size, size, before), stride, (size - stride + 1) // 2
        self.kernel = nn.Parameter(torch.randn(after, size * size * before) / (size * before**0.5))
        self.norm = nn.BatchNorm2d(after, momentum=0.03)

    def forward(self, x: Tensor, skip: Tensor | None = None) -> Tensor:
        kernel = self.kernel.view(self.shape).permute(0, 3, 1, 2)
        x = self.norm(functional.conv2d(x, kernel, None, self.stride, self.padding))
        return torch.relu_(x if skip is None else x + skip)


class Downsample(nn.Module):
    """Halves the picture, then refines it with a residual of `depth` convolutions."""

    def __init__(self, before: int, after: int, depth: int) -> None:
        super().__init__()
        self.halve = Conv(before, after, stride=2)
        self.inner = nn.Sequential(*(Conv(after, after) for _ in range(depth - 1)))
        self.last = Conv(after, after)

    def forward(self, x: Tensor) -> Tensor:
        x = self.halve(x)
        return self.last(self.inner(x), x)


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = Conv(3, 32, 6, 4)
        self.down8, self.down16, self.down32 = (
            Downsample(32, 48, 1),
            Downsample(48, 80, 2),
            Downsample(80, 112, 3),
        )
        self.from32, self.up16 = Conv(112, 80, 1), Conv(80, 80)
        self.from16, self.up8, self.mix = Conv(80, 48, 1), Conv(48, 64), Conv(64, 96, 1)
        self.head = nn.Conv2d(96, labels.FINDER_CHANNELS, 1)
        with torch.no_grad():
            self.head.weight *= 0.2
            self.head.get_parameter("bias")[:3] = -3.5

    def forward(self, picture: Tensor) -> Tensor:
        at8 = self.down8(self.stem(picture))
        at16 = self.down16(at8)
        at16 = self.up16(at16 + functional.interpolate(self.from32(self.down32(at16)), scale_factor=2))
        at8 = self.mix(self.up8(at8 + functional.interpolate(self.from16(at16), scale_factor=2)))
        with torch.autocast("cpu", enabled=False):
            return self.head(at8.float())


class CropReader(nn.Module):
    def __init__(self, early: nn.Module, late: nn.Module, inputs: int, width: int, outputs: int) -> None:
        super().__init__()
        self.early, self.late = early, late
        self.kernel = nn.Parameter(torch.randn(width, inputs) / inputs**0.5)
        self.norm = nn.BatchNorm1d(width, momentum=0.03)
        self.head = nn.Linear(width, outputs)

    def forward(self, crops: Tensor) -> Tensor:
        features = self.late(self.early(crops)).flatten(1)
        return self.head(torch.relu(self.norm(functional.linear(features, self.kernel))))


def index_reader() -> CropReader:
    """Like the face reader, it gives each class's logit, followed by one for "mirrored"."""
    early = nn.Sequential(Conv(3, 32, 4, 2), Conv(32, 32), Downsample(32, 64, 1))
    late = nn.Sequential(Downsample(64, 96, 2), Conv(96, 64, 1))
    return CropReader(
        early, late, 64 * (INDEX_WIDTH // 8) * (INDEX_HEIGHT // 8), 128, len(labels.INDEX_CLASSES) + 1
    )


def face_reader() -> CropReader:
    early = nn.Sequential(Conv(3, 32, 4, 2), Downsample(32, 48, 1), Downsample(48, 80, 2))
    late = nn.Sequential(Downsample(80, 128, 2), Conv(128, 80, 1))
    return CropReader(early, late, 80 * (FACE_SIZE // 16) ** 2, 192, len(labels.FACE_CLASSES) + 1)


def aligner() -> CropReader:
    early = nn.Sequential(Conv(3, 16, 4, 2), Downsample(16, 32, 1), Downsample(32, 64, 2))
    return CropReader(early, Downsample(64, 80, 1), 80 * (CORNER_SIZE // 16) ** 2, 128, alignment.ANSWERS)


BUILDERS: dict[str, Callable[[], nn.Module]] = {
    "finder": Finder,
    "index": index_reader,
    "face": face_reader,
    "numeral": face_reader,
    "aligner": aligner,
}
