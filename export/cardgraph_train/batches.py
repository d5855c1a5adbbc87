"""The batches of a training run. Each follows from the seed and its step alone, so a run that
resumes sees what it would have seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Dataset

from cardgraph import _core
from cardgraph_train import synth, word_lists
from cardgraph_train.examples import Example, Labelled, make_example
from cardgraph_train.network import Inputs

IGNORED = -100  # as a target; PyTorch's own convention

_UPSIDE_DOWN_SHARE = 0.07
_SIDEWAYS_SHARE = 0.005
# Real names are often missing from the word lists, and the generator's seldom are.
_UNLISTED_NAME_SHARE = 0.25
_UNLISTED_CAPTION_SHARE = 0.1
_NAME_CLASSES = word_lists.GIVEN, word_lists.SURNAME, word_lists.EITHER_NAME


@dataclass(frozen=True)
class Recipe:
    documents: int = 560_000
    batch_size: int = 24
    seed: int = 1
    families: tuple[str, ...] | None = None
    # Given documents are few beside generated ones, so they join late, to be seen few times.
    given_from: float = 0.6
    given_share: float = 0.08

    @property
    def steps(self) -> int:
        return -(-self.documents // self.batch_size)


class Batch(NamedTuple):
    inputs: Inputs
    tags: Tensor
    roles: Tensor
    upright: Tensor
    document_type: Tensor

    def to(self, device: torch.device) -> Batch:
        return Batch._make(part.to(device) for part in self)


def _filler(examples: Sequence[Example]) -> Example:
    """Blank lines that bring a batch to a round size.

    PyTorch compiles a kernel for each new shape, which otherwise takes 40% of the time on a CPU.
    """
    lines = 8 + -(sum(len(example["lengths"]) for example in examples) + 8) % 64
    characters = lines + -(sum(len(example["tags"]) for example in examples) + lines) % 512
    return {
        "lengths": np.bincount(np.arange(characters) % lines),
        "codes": np.zeros((characters, 3), np.int32),
        "above": np.full(characters, characters),
        "lines": np.zeros((lines, _core.stages.LINE_FEATURES), np.float32),
        "neighbours": np.zeros((lines, 1), np.int32),
        "edges": np.zeros((lines, 1, _core.stages.EDGE_FEATURES), np.float32),
        "tags": np.zeros(characters, np.int64),
        "roles": np.full(characters, IGNORED),
        "upright": np.full(lines, IGNORED),
        "document_type": np.full(1, IGNORED),
    }


class Batches(Dataset[Batch]):
    def __init__(self, model: bytes, recipe: Recipe, given: Sequence[Labelled]) -> None:
        """`model` is any model file with the run's alphabet and word lists."""
        self._model_bytes = model
        self._recipe = recipe
        self._given = given

    @cached_property
    def _model(self) -> _core.Model:
        """Made on first use, as a worker process can be sent the bytes but not the model."""
        return _core.Model.from_bytes(self._model_bytes)

    def __getitem__(self, step: int) -> Batch:
        recipe = self._recipe
        random = np.random.default_rng([recipe.seed, step])
        late = self._given and step >= recipe.given_from * recipe.steps
        examples = []
        for index in range(step * recipe.batch_size, (step + 1) * recipe.batch_size):
            if late and random.random() < recipe.given_share:
                document = self._given[int(random.integers(len(self._given)))]
            else:
                document = synth.generate(recipe.seed, index, recipe.families)
            if any(s["text"].strip() for page in document["pages"] for s in page["segments"]):
                examples.append(self._augmented(document, random))
        examples.append(_filler(examples))

        def joined(name: str) -> Tensor:
            return torch.from_numpy(np.concatenate([example[name] for example in examples]))

        return Batch(Inputs.join(examples), *map(joined, Batch._fields[1:]))

    def _augmented(self, document: Labelled, random: np.random.Generator) -> Example:
        turns = [
            2 if draw < _UPSIDE_DOWN_SHARE else 1 if draw > 1 - _SIDEWAYS_SHARE else 0
            for draw in random.random(len(document["pages"]))
        ]
        example = make_example(self._model, document, turns)
        codes, lengths = example["codes"], example["lengths"]
        draws = np.repeat(random.random(len(lengths)), lengths)
        codes[(draws < _UNLISTED_NAME_SHARE) & np.isin(codes[:, 1], _NAME_CLASSES), 1] = 0
        codes[draws > 1 - _UNLISTED_CAPTION_SHARE, 1:] = 0
        return example
