"""Invented Hugging Face models, with each kind of vocabulary."""

import json

import numpy as np
import pytest

tokenizers = pytest.importorskip("tokenizers")
safetensors = pytest.importorskip("safetensors.numpy")

WORDS = ["the", "walk", "Walk", "walked", "café"]


def wordpiece(words=WORDS):
    pieces = ["[UNK]", "[CLS]", "[SEP]", "[unused0]", ",", "ж", "a", "##ing", *words]
    return tokenizers.BertWordPieceTokenizer({piece: row for row, piece in enumerate(pieces)}, lowercase=False)


def byte_level():
    tokeniser = tokenizers.ByteLevelBPETokenizer()
    text = "ing, " + " ".join(WORDS)
    tokeniser.train_from_iterator([text] * 2, special_tokens=["<|end|>"], show_progress=False)
    return tokeniser


def sentencepiece(*more_pieces):
    pieces = ["<unk>", "▁", ",", "walk", "ing", *(f"▁{word}" for word in WORDS), *more_pieces]
    tokeniser = tokenizers.Tokenizer(tokenizers.models.Unigram([(piece, -5.0) for piece in pieces], unk_id=0))
    tokeniser.pre_tokenizer, tokeniser.decoder = tokenizers.pre_tokenizers.Metaspace(), tokenizers.decoders.Metaspace()
    tokeniser.add_special_tokens(["<unk>"])
    return tokeniser


def numbers(rows, seed=0):
    return np.random.default_rng(seed).standard_normal((rows, 8), np.float32)


def save_model(folder, tokeniser, tensors, **config):
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    tokeniser.save(str(folder / "tokenizer.json"))
    safetensors.save_file(tensors, folder / "model.safetensors")
    return folder
