"""Answers several questions at once with SmolLM2-135M-Instruct, which it downloads. It needs bucketc[transformers].

python examples/generate.py "What is the capital of France?" "Name three colours."
"""

import sys

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from bucketc.transformers import Generator

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def main(questions):
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL).to("cuda" if torch.cuda.is_available() else "cpu")
    chats = [[{"role": "user", "content": question}] for question in questions]
    prompts = tokenizer.apply_chat_template(chats, add_generation_prompt=True, return_dict=True)["input_ids"]
    for answer in Generator(model).generate(prompts, max_new_tokens=48):
        print(tokenizer.decode(answer, skip_special_tokens=True))


if __name__ == "__main__":
    main(sys.argv[1:] or ["What is the capital of France?"])
