"""The command `generate`."""

from __future__ import annotations

import argparse
from typing import Any

from bucketc.cli import flags
from bucketc.errors import FileError, MissingPackageError
from bucketc.importing.torch.library import pytorch


def add_commands(commands: Any) -> None:
    details = "A model that has a chat template gets the prompt as a user's message. It needs bucketc[transformers]."
    parser = flags.add_command(commands, "generate", _generate, "stream a language model's answer to a prompt", details)
    parser.add_argument("model", metavar="MODEL", help="a name on Hugging Face, or a folder")
    parser.add_argument("prompt", metavar="PROMPT")
    parser.add_argument("--max-new-tokens", type=int, default=256, metavar="N", help="the most to generate (256)")
    parser.add_argument("--temperature", type=float, default=0, metavar="T", help="0 takes the likeliest token (0)")
    parser.add_argument("--top-k", type=int, metavar="K", help="draw among so many of the likeliest")
    parser.add_argument("--top-p", type=float, metavar="P", help="draw among the fewest that have this share")
    parser.add_argument("--seed", type=int, default=0, help="(0)")
    parser.add_argument("--weights", choices=("int8", "int4"), help="round the weights, for speed")
    parser.add_argument("--raw", action="store_true", help="continue the prompt, with no chat template")


def _generate(options: argparse.Namespace) -> int:
    try:
        import transformers
    except ImportError as error:
        raise MissingPackageError(f"generate needs transformers: install bucketc[transformers] ({error}).") from error
    from bucketc.transformers import Generator

    try:
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(options.model)
        model = transformers.AutoModelForCausalLM.from_pretrained(options.model)
    except (OSError, ValueError) as error:
        raise FileError(f"cannot load the model {options.model!r}: {str(error).splitlines()[0]}") from error
    if tokenizer.chat_template and not options.raw:
        chat = [{"role": "user", "content": options.prompt}]
        ids = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_dict=True)["input_ids"]
    else:
        ids = tokenizer(options.prompt)["input_ids"]
    generator = Generator(model.to("cuda" if pytorch().cuda.is_available() else "cpu"), weights=options.weights)
    sampling = {name: getattr(options, name) for name in ("temperature", "top_k", "top_p", "seed")}
    streamer: Any = transformers.TextStreamer(tokenizer, skip_special_tokens=True)
    for _, token in generator.stream([ids], options.max_new_tokens, **sampling):
        streamer.put(pytorch().tensor([token]))
    streamer.end()
    return 0
