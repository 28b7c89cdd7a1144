"""The input embeddings of a Hugging Face model, as vectors of whole words. Weights are read only from safetensors."""

import importlib
import itertools
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from synsem.common.errors import SynsemError
from synsem.io.files import read_json
from synsem.storage.side_tables import SideTables
from synsem.vectors.queries import Vectors

PREFIX = "hf:"
_CONFIG, _WEIGHTS, _SHARDS = "config.json", "model.safetensors", "model.safetensors.index.json"
_LIBRARIES = ("huggingface_hub", "ml_dtypes", "safetensors", "tokenizers")  # ml_dtypes teaches NumPy bfloat16
_FLOATS = ("F16", "BF16", "F32", "F64")
_INPUT = re.compile(r"(^|\.)(shared|wte|embed_in|embed_tokens|(word|tok|token)_embed(dings?)?|embeddings?)(\.weight)?$")
_OUTPUT = re.compile(r"lm_head|predictions|vocab_projector|embed_out|proj_out|output")
_OTHER = re.compile(r"\.\d+\.|pos(ition)?s?[_.]|wpe|type|segment|bias|norm")
_LETTERS_RANK = 100  # about where letters and digits stand among the commonest words

Files = Callable[[str], Path | None]  # gives the path of a model's file, or None if the model has no such file


def holds_model(folder: Path) -> bool:
    return any((folder / file).is_file() for file in (_CONFIG, _WEIGHTS, _SHARDS))


def check_name(name: str) -> tuple[str, str | None]:
    """The repository and the revision in hf:OWNER/NAME@REVISION."""
    if not (match := re.fullmatch(rf"{PREFIX}((?:[\w.-]+/)?[\w.-]+)(?:@(\S+))?", name)):
        raise SynsemError(f"{name} is not the name of a model. Write {PREFIX}OWNER/NAME, or name a downloaded folder.")
    return match[1], match[2]


def _downloads(name: str) -> tuple[Files, str]:
    """A model's files, each fetched into the hub's cache when it is asked for, and the commit that they are from."""
    from huggingface_hub import _CACHED_NO_EXIST, errors, hf_hub_download, try_to_load_from_cache

    repository, revision = check_name(name)

    def fetch(file: str) -> Path | None:
        try:
            if try_to_load_from_cache(repository, file, revision=revision) is _CACHED_NO_EXIST:
                return None
            return Path(hf_hub_download(repository, file, revision=revision))
        except Exception as error:  # the hub's HTTP client has errors of its own
            cause = error.__cause__ if isinstance(error, errors.LocalEntryNotFoundError) else error
            if isinstance(cause, errors.HfHubHTTPError) and cause.response.status_code in (401, 403, 404):
                return None
            raise SynsemError(
                f"Could not download {file} of {name} ({type(cause or error).__name__}). Check the name, the network "
                "and the free space, or name a downloaded folder."
            ) from None

    if not (config := fetch(_CONFIG)):
        raise SynsemError(
            f"The hub gives no {_CONFIG} for {name}. Check the name. For a private or gated model, accept its terms "
            "and run `hf auth login`."
        )
    revision = config.parent.name
    return fetch, revision


def _tokeniser(name: str, files: Files) -> Any:
    import tokenizers

    if whole := files("tokenizer.json"):
        return tokenizers.Tokenizer.from_file(str(whole))
    if pieces := files("vocab.txt"):
        return tokenizers.BertWordPieceTokenizer(str(pieces), lowercase=False)
    if (pieces := files("vocab.json")) and (merges := files("merges.txt")):
        return tokenizers.ByteLevelBPETokenizer(str(pieces), str(merges))
    raise SynsemError(
        f"{name} has no tokenizer.json. If it is a model of text, save its tokeniser into its folder with "
        "transformers' AutoTokenizer.from_pretrained(FOLDER).save_pretrained(FOLDER), and name that folder."
    )


def _whole_words(tokeniser: Any) -> dict[str, int]:
    """Each word that is one token when it follows another word, with that token's number, commonest first.

    Asking the tokeniser itself serves for every way of marking pieces, such as ##ing, Ġthe and ▁the. Tokens are
    numbered roughly by frequency, except for the alphabet that a vocabulary starts with.
    """
    from tokenizers.models import Unigram

    def encode(text: str) -> list[int]:
        return tokeniser.encode(text, add_special_tokens=False).ids

    tokeniser.no_padding()
    tokeniser.no_truncation()
    added, starts, words = tokeniser.get_added_tokens_decoder(), [encode("a")], dict[str, int]()
    if isinstance(tokeniser.model, Unigram):  # T5 writes many common words as ▁ and then the word, such as eat
        starts.append([*starts[0], tokeniser.token_to_id("▁")])
    for number in sorted(set(tokeniser.get_vocab().values())):
        word = tokeniser.decode([number]).strip()
        is_markup = number in added and not word.isalnum()
        if any(map(str.isalnum, word)) and len(word.split()) == 1 and "\ufffd" not in word and not is_markup:
            numbers = encode(f"a {word}")
            if numbers[-1:] == [number] and numbers[:-1] in starts:
                words.setdefault(word, number)
    alphabet = list(itertools.takewhile(lambda word: len(word) == 1, words))
    order = list(words)[len(alphabet) :]
    order[_LETTERS_RANK:_LETTERS_RANK] = filter(str.isascii, alphabet)
    return {unicodedata.normalize("NFC", word): words[word] for word in [*order, *alphabet]}


def _tensors(name: str, files: Files) -> dict[str, str]:
    """The file that holds each of a model's tensors."""
    from safetensors import safe_open

    if weights := files(_WEIGHTS):
        return dict.fromkeys(safe_open(weights, "numpy").keys(), _WEIGHTS)
    if index := files(_SHARDS):
        return read_json(index)["weight_map"]
    raise SynsemError(
        f"{name} has no {_WEIGHTS}. Other files of weights, such as pytorch_model.bin, are pickles, which can run any "
        "code, so synsem does not open them. Name a copy of the model in safetensors."
    )


def _table(name: str, files: Files, rows: int) -> tuple[str, np.ndarray]:
    """The name and the numbers of the table of input embeddings, which has at least so many rows.

    It is known by its usual names, or else as the only table that is long enough. Where the input and the output share
    one table, a model may hold it under the output's name alone.
    """
    from safetensors import safe_open

    tensors, config = _tensors(name, files), files(_CONFIG)

    def opened(tensor: str) -> Any:
        if Path(tensors[tensor]).name != tensors[tensor] or not (file := files(tensors[tensor])):
            raise SynsemError(f"{name} lacks the file {tensors[tensor]}. Download the model again.")
        return safe_open(file, "numpy")

    def fits(tensor: str) -> bool:
        shape = opened(tensor).get_slice(tensor).get_shape()
        return len(shape) == 2 and shape[0] >= rows

    names = sorted(tensors, key=lambda tensor: ("decoder" in tensor, len(tensor), tensor))
    outer = [tensor for tensor in names if not _OTHER.search(tensor)]
    tied = config and read_json(config).get("tie_word_embeddings", True)
    found = list(itertools.islice(filter(fits, filter(_INPUT.search, outer)), 1))
    found = found or [tensor for tensor in outer if not _OUTPUT.search(tensor) and fits(tensor)]
    found = found or [tensor for tensor in outer if tied and fits(tensor)]
    if len(found) != 1:
        fault = f"any of {', '.join(found)} could be" if found else f"no table of {rows:,} rows or more seems to be"
        raise SynsemError(f"{name}: {fault} its input embeddings. Write that table as a .vec file, and name the file.")
    weights = opened(tensor := found[0])
    if (kind := weights.get_slice(tensor).get_dtype()) not in _FLOATS:
        raise SynsemError(f"{name} is quantised: {tensor} has numbers of type {kind}. Name the original model.")
    return tensor, weights.get_tensor(tensor)


def read_model(source: str | Path) -> Vectors:
    """The vectors of a model on the hub, given as a string, or in a folder, given as a path."""
    name = str(source)
    try:
        for library in _LIBRARIES:
            importlib.import_module(library)
    except ImportError as error:
        raise SynsemError(f"{name} needs the extra hub ({error}). Run pip install '.[hub]' in the checkout.") from None
    if isinstance(source, Path):
        files, origin = (lambda file: source / file if (source / file).is_file() else None), {"name": name}
    else:
        files, commit = _downloads(name)
        origin = {"name": name, "commit": commit}
    try:
        words = _whole_words(_tokeniser(name, files))
        if not words:
            raise SynsemError(f"{name} has no token that is a whole word. Name a model with a larger vocabulary.")
        origin["table"], table = _table(name, files, max(words.values()) + 1)
    except SynsemError:
        raise
    except Exception as error:  # tokenizers raises nothing more particular
        raise SynsemError(f"{name} cannot be read ({error!s:.200}). Download the model again.") from None
    vectors = table[list(words.values())].astype(np.float32, copy=False)
    if not np.isfinite(vectors).all():
        raise SynsemError(f"{name} is damaged: {origin['table']} is not finite. Download the model again.")
    return Vectors(list(words), vectors, {"hub": origin}, SideTables())
