"""Real models from Hugging Face. A test that needs one is skipped where it cannot be downloaded."""

from pathlib import Path

import pytest


def from_hub(name, *files):
    """The folder that holds them."""
    import huggingface_hub as hub

    try:
        return Path(hub.snapshot_download(name, allow_patterns=list(files)))
    except OSError as error:
        pytest.skip(f"needs {name}: {error}")


def checkpoint(name, kind="AutoModel"):
    import transformers

    return getattr(transformers, kind).from_pretrained(from_hub(name, "config.json", "model.safetensors")).eval()
