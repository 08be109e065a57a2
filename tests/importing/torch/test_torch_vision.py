"""Small vision models match eager PyTorch at several image sizes on one compile."""

import pytest
import torch
import torch.nn.functional as F
import transformers as tf
from torch import nn
from torch.export import Dim
from torch.testing import assert_close
from torch.utils._pytree import tree_leaves

import bucketc as bc

pytestmark = [pytest.mark.usefixtures("lazy_cpu"), pytest.mark.slow]


class UNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second, self.third = (self.block(*each) for each in ((3, 4), (4, 8), (8, 8)))
        self.up, self.last = nn.ConvTranspose2d(16, 4, 2, 2), nn.Conv2d(8, 2, 1)

    @staticmethod
    def block(channels, filters):
        return nn.Sequential(
            nn.Conv2d(channels, filters, 3, padding=1), nn.InstanceNorm2d(filters, affine=True), nn.ReLU()
        )

    def forward(self, pixel_values):
        first = self.first(pixel_values)
        second = self.second(F.max_pool2d(first, 2))
        third = self.third(F.interpolate(second, scale_factor=0.7))
        x = self.up(torch.cat([second, F.interpolate(third, second.shape[2:], mode="bilinear")], 1))
        x = F.pad(x, [0, first.shape[3] - x.shape[3], 0, first.shape[2] - x.shape[2]])
        return self.last(torch.cat([first, x], 1))


def swin():
    """One stage, with plain and shifted windows. Export takes minutes over the sizes of a second."""
    sizes = {"embed_dim": 8, "depths": [2], "num_heads": [2], "mlp_ratio": 1.0}
    return tf.SwinModel(tf.SwinConfig(image_size=32, patch_size=1, window_size=4, initializer_range=0.2, **sizes))


def dinov2():
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "mlp_ratio": 1}
    return tf.Dinov2Model(tf.Dinov2Config(image_size=24, patch_size=4, initializer_range=0.2, **sizes))


def detr():
    backbone = tf.ResNetConfig(
        embedding_size=4, hidden_sizes=[8], depths=[1], layer_type="basic", out_features=["stage1"]
    )
    sizes = {"layers": 1, "ffn_dim": 16, "attention_heads": 2}
    sizes = {f"{part}_{name}": value for part in ("encoder", "decoder") for name, value in sizes.items()}
    return tf.DetrForObjectDetection(
        tf.DetrConfig(backbone_config=backbone, d_model=16, num_queries=5, init_std=0.2, **sizes)
    )


SHAPES = [(2, 3, 45, 54), (3, 3, 61, 37), (1, 3, 38, 83), (2, 3, 64, 64)]


# Swin branches on whether it pads, and export guards that and a batch of 1.
PADDED = [(2, 3, 13, 19), (3, 3, 21, 10), (2, 3, 7, 33)]
MODELS = {"unet": (UNet, SHAPES), "swin": (swin, PADDED), "dinov2": (dinov2, SHAPES), "detr": (detr, SHAPES)}


@pytest.mark.parametrize("name", MODELS)
def test_several_image_sizes(name):
    make, images = MODELS[name]
    torch.manual_seed(0)
    model, shapes = make().eval(), {"pixel_values": dict.fromkeys((0, 2, 3), Dim.DYNAMIC)}
    with torch.no_grad():
        program = torch.export.export(model, (), {"pixel_values": torch.randn(images[0])}, dynamic_shapes=shapes)
        fn = bc.compile(bc.from_torch(program), target="cpu")
        for x in map(torch.randn, images):
            assert_close(tree_leaves(fn(x)), tree_leaves(model(x)), atol=1e-4, rtol=1e-4)
