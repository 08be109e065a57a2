"""Sentence embeddings with all-MiniLM-L6-v2: one compile serves every batch, and no sentence is padded.

It needs `pip install 'bucketc[transformers]'`, and downloads 90 MB the first time.
"""

import torch
from transformers import AutoModel, AutoTokenizer

import bucketc as bc

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DOCUMENTS = [
    "The cat is asleep on the sofa.",
    "Interest rates rose again this month.",
    "Knead the dough, and leave it to rise for an hour.",
]
QUESTIONS = ["How do I bake bread?", "Is borrowing getting more expensive?", "Where is my pet?"]


def embed(encoder, tokenizer, sentences):
    """A unit vector for each sentence: the mean of its tokens' states."""
    states = encoder(tokenizer(sentences, truncation=True)["input_ids"])
    return torch.nn.functional.normalize(torch.stack([each.mean(0) for each in states]))


def main():
    model = AutoModel.from_pretrained(MODEL).to("cuda" if torch.cuda.is_available() else "cpu")
    encoder, tokenizer = bc.transformers.Encoder(model), AutoTokenizer.from_pretrained(MODEL)
    cosines = embed(encoder, tokenizer, QUESTIONS) @ embed(encoder, tokenizer, DOCUMENTS).T
    for question, own in zip(QUESTIONS, cosines.cpu().numpy(), strict=True):
        print(f"{question}\n  -> {DOCUMENTS[own.argmax()]}\n  cosine similarities: {own.round(2)}")


if __name__ == "__main__":
    main()
