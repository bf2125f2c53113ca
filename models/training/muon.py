"""The Muon optimiser (Jordan and others, 2024), which steps along an orthogonalised gradient.

Torch's own always works in bfloat16, which takes most of the training time on a processor that lacks it.
"""

import torch
from torch import Tensor

_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.06
_ROUNDS, _POLYNOMIAL = 5, (3.4445, -4.775, 2.0315)  # of the paper's Newton-Schulz iteration
_SIZE_OF_AN_ADAM_STEP = 0.2  # so that one learning rate serves both optimisers


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[torch.nn.Parameter], precision: torch.dtype) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self._precision = precision
        self._velocities = {matrix: torch.zeros_like(matrix) for matrix in matrices}

    def step(self) -> None:  # type: ignore[override, unused-ignore]
        rate = self.param_groups[0]["lr"]
        for matrix, velocity in self._velocities.items():
            if matrix.grad is not None:
                ahead = matrix.grad.lerp(velocity.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
                change = _orthogonalised(ahead.to(self._precision)) * max(matrix.shape) ** 0.5
                matrix.data.mul_(1 - rate * _WEIGHT_DECAY).sub_(change, alpha=rate * _SIZE_OF_AN_ADAM_STEP)


def _orthogonalised(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = _POLYNOMIAL
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        square = matrix @ matrix.T
        matrix = linear * matrix + (cubic * square + quintic * square @ square) @ matrix
    return matrix
