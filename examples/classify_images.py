"""Classifies images with microsoft/resnet-50, each at its own size. One compile serves them all.

    python examples/classify_images.py [IMAGE...]

It needs `pip install 'bucketc[torch]' transformers matplotlib`, and downloads 100 MB the first time.
With no arguments it takes matplotlib's sample photograph, at three sizes.
"""

import sys
import time

import numpy as np
import torch
from matplotlib import cbook
from PIL import Image, ImageOps
from torch.export import Dim
from transformers import ResNetForImageClassification

import bucketc as bc

MODEL = "microsoft/resnet-50"
MEAN, DEVIATION = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])  # ImageNet's.
LONGEST = 320  # The model knows things at about the size at which it was trained.


def pixels(image):
    """A batch of one. It is channels-last, as a decoded image is."""
    image = ImageOps.exif_transpose(image).convert("RGB")
    image.thumbnail((LONGEST, LONGEST))
    return ((torch.from_numpy(np.array(image)) / 255 - MEAN) / DEVIATION)[None].permute(0, 3, 1, 2)


def compile_model(model):
    example = torch.empty(2, 3, 224, 192).to(memory_format=torch.channels_last)
    exported = torch.export.export(
        model, (example,), dynamic_shapes=({0: Dim.DYNAMIC, 2: Dim.DYNAMIC, 3: Dim.DYNAMIC},)
    )
    return bc.compile(bc.from_torch(exported, freeze=True))  # Freezing folds the batch norms.


def samples():
    photograph = Image.open(cbook.get_sample_data("grace_hopper.jpg"))
    return {
        "whole": photograph,
        "small": photograph.resize((205, 240)),
        "collar": photograph.crop((110, 290, 420, 480)),
    }


def classify(images):
    model = ResNetForImageClassification.from_pretrained(MODEL).eval()
    fn = compile_model(model)
    for name, image in images.items():
        x, start = pixels(image), time.perf_counter()
        chance, label = fn(x)[0].softmax(0).max(0)
        took = f"{x.shape[3]}x{x.shape[2]}, {(time.perf_counter() - start) * 1000:.0f} ms"
        print(f"{name} ({took}): {model.config.id2label[int(label)]}, {chance:.0%}")


if __name__ == "__main__":
    classify({path: Image.open(path) for path in sys.argv[1:]} or samples())
