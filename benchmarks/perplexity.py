"""What rounding the weights costs SmolLM2-135M-Instruct, on the Python language reference that comes with Python."""

from __future__ import annotations

from pydoc_data.topics import topics

import torch
import transformers as tf

import bucketc as bc
from bucketc.transformers.decoders import decoder_graph
from bucketc.transformers.quantizing import BITS, quantized

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
WINDOWS, LENGTH = 16, 512


def main() -> None:
    model = tf.AutoModelForCausalLM.from_pretrained(MODEL)
    ids = torch.tensor(tf.AutoTokenizer.from_pretrained(MODEL)("\n".join(topics.values()))["input_ids"])
    windows = ids.unfold(0, LENGTH + 1, (len(ids) - LENGTH - 1) // WINDOWS)[:WINDOWS]
    graph, places = decoder_graph(model), torch.arange(LENGTH)
    for name, own in {"bfloat16": graph, **{name: quantized(graph, bits) for name, bits in BITS.items()}}.items():
        fn = bc.compile(own, target="cpu")
        losses = [
            torch.nn.functional.cross_entropy(fn(x[None, :-1], places[None], places).float(), x[1:]) for x in windows
        ]
        print(f"{name}: {torch.stack(losses).mean().exp():.2f}")


if __name__ == "__main__":
    main()
