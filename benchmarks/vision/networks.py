"""The whole models, with random weights."""

from __future__ import annotations

from importlib import import_module
from itertools import pairwise
from typing import Any

import torch
import torch.nn.functional as F
from torch import nn
from torch.export import Dim

# The class in transformers, and what differs from its default configuration.
_CLASSIFIERS: dict[str, tuple[str, dict[str, Any]]] = {
    "ResNet-50": ("ResNetForImageClassification", {}),
    "ConvNeXt-tiny": ("ConvNextForImageClassification", {"layer_scale_init_value": 0.1}),
    # TensorFlow's padding takes `int` of the height, which fixes it.
    "MobileNetV2": ("MobileNetV2ForImageClassification", {"tf_padding": False, "initializer_range": 0.2}),
}
NAMES = (*_CLASSIFIERS, "U-Net")


class Classifier(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        kind = getattr(import_module("transformers"), _CLASSIFIERS[name][0])
        self.model = kind(kind.config_class(num_labels=1000, **_CLASSIFIERS[name][1]))

    def forward(self, images: torch.Tensor) -> Any:
        return self.model(images).logits


class UNet(nn.Module):
    """Where a size is odd, what comes back up is padded to fit."""

    def __init__(self, widths: tuple[int, ...] = (32, 64, 128, 256, 512), classes: int = 2) -> None:
        super().__init__()
        self.down = nn.ModuleList(_twice(*pair) for pair in pairwise((3, *widths)))
        self.up = nn.ModuleList(nn.ConvTranspose2d(wide, narrow, 2, 2) for wide, narrow in pairwise(widths[::-1]))
        self.mix = nn.ModuleList(_twice(2 * width, width) for width in widths[-2::-1])
        self.head = nn.Conv2d(widths[0], classes, 1)

    def forward(self, x: torch.Tensor) -> Any:
        skips = list[torch.Tensor]()
        for layer in self.down:
            skips.append(x := layer(F.max_pool2d(x, 2) if skips else x))
        for up, mix, skip in zip(self.up, self.mix, skips[-2::-1], strict=True):
            x = up(x)
            x = mix(torch.cat([skip, F.pad(x, (0, skip.shape[3] - x.shape[3], 0, skip.shape[2] - x.shape[2]))], 1))
        return self.head(x)


def _twice(channels: int, filters: int) -> nn.Module:
    pairs = (channels, filters), (filters, filters)
    layers = ((nn.Conv2d(*pair, 3, padding=1, bias=False), nn.BatchNorm2d(filters), nn.ReLU()) for pair in pairs)
    return nn.Sequential(*(each for three in layers for each in three))


def network(name: str, device: str, dtype: torch.dtype) -> nn.Module:
    """Its norms have seen one batch, so that values neither vanish nor blow up."""
    torch.manual_seed(0)
    model = (UNet() if name == "U-Net" else Classifier(name)).requires_grad_(False)
    for norm in (each for each in model.modules() if isinstance(each, nn.BatchNorm2d)):
        norm.momentum = 1.0
    model.train()(torch.randn(4, 3, 96, 96))
    return model.to(device, dtype).eval()


def exported(model: nn.Module) -> torch.export.ExportedProgram:
    weight = next(model.parameters())
    example = torch.empty(2, 3, 224, 192, dtype=weight.dtype, device=weight.device)
    return torch.export.export(model, (example,), dynamic_shapes=(dict.fromkeys((0, 2, 3), Dim.DYNAMIC),))
