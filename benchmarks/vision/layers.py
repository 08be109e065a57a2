"""Times random convolutions and poolings, each compiled once and run at two random sizes."""

from benchmarks.survey.cli import main
from benchmarks.vision.forms import LAYERS

if __name__ == "__main__":
    main("python -m benchmarks.vision.layers", __doc__, LAYERS)
