"""Writes the model file: int8 weights and all that affects behaviour, in one safetensors file."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cardgraph._core import stages
from cardgraph_train import alphabet, knowledge, vocabulary, word_lists
from cardgraph_train.network import GraphTagger
from cardgraph_train.schema import DOCUMENT_TYPES, FIELD_KINDS

Tensors = dict[str, NDArray[Any]]


def _quantized(weight: Tensor, bias: Tensor | None = None) -> dict[str, Tensor]:
    scale = weight.abs().amax(1).clamp(min=1e-8) / 127
    tensors = {"weight": (weight / scale[:, None]).round().to(torch.int8), "scale": scale}
    return tensors if bias is None else tensors | {"bias": bias}


def _quantized_lstm(lstm: nn.LSTM) -> dict[str, Tensor]:
    """One matrix for input and state. The engine takes sigmoid(x) from tanh(x / 2)."""
    input_weight, state_weight, input_bias, state_bias = lstm.parameters()
    factors = torch.tensor([0.5, 0.5, 1, 0.5]).repeat_interleave(lstm.hidden_size)
    weight = torch.cat([input_weight, state_weight], 1)
    return _quantized(weight * factors[:, None], (input_bias + state_bias) * factors)


@torch.no_grad()
def _weights(network: GraphTagger) -> Tensors:
    tensors: Tensors = {}
    for name, layer in network.named_modules():
        parts: dict[str, Tensor] = {}
        if layer is network.crf:
            parts = dict(layer.named_parameters())
        elif isinstance(layer, nn.LSTM):
            parts = _quantized_lstm(layer)
        elif isinstance(layer, nn.Embedding):
            parts = _quantized(layer.weight)
        elif isinstance(layer, nn.Linear) and layer is not network.roles:
            parts = _quantized(layer.weight, layer.bias)
        tensors |= {f"{name}.{part}": value.detach().numpy() for part, value in parts.items()}
    return tensors


def text_tables() -> Tensors:
    """The tables that features depend on. A checkpoint keeps those that it was trained with."""
    return {**alphabet.tables(), **word_lists.tables()}


def pack(tensors: Tensors, description: Mapping[str, Any]) -> bytes:
    text = json.dumps(description, sort_keys=True)
    checksum = zlib.crc32(text.encode())
    for name in sorted(tensors):
        checksum = zlib.crc32(name.encode() + tensors[name].tobytes(), checksum)
    metadata = {
        "format_version": str(stages.FORMAT_VERSION),
        "features_version": str(stages.FEATURES_VERSION),
        "checksum": f"{checksum:08x}",
        "description": text,
    }
    contiguous = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
    return safetensors.numpy.save(contiguous, metadata)


def model_bytes(network: GraphTagger, tables: Tensors, training: Mapping[str, Any]) -> bytes:
    description = {
        "architecture": "gcn",
        "sizes": asdict(network.sizes),
        "fields": [{"name": name, "kind": kind} for name, kind in FIELD_KINDS.items()],
        "document_types": DOCUMENT_TYPES,
        "calibration": knowledge.load("calibration.toml"),
        "training": training,
    }
    return pack({**_weights(network), **tables, **vocabulary.tensors()}, description)
