"""Turns a checkpoint into the int8 model and its ONNX network, and checks both before writing."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cardgraph import Error, ErrorCode, _core
from cardgraph.onnx_backend import OUTPUTS, open_session
from cardgraph_train import synth
from cardgraph_train.checkpoint import Checkpoint, write_whole
from cardgraph_train.float_backend import run_float
from cardgraph_train.network.inputs import Arrays
from cardgraph_train.onnx_export import onnx_bytes

_CHECK_SEED = 7_000_003
_CHECK_DOCUMENTS = 40
# Of an output's spread. Rounding to int8 costs about a third of this; a wrong layer, far more.
_TOLERANCE = 0.08


def network_inputs(model: _core.Model, document: dict[str, object]) -> Arrays:
    return {k: v for k, v in _core.stages.prepare(model, document).items() if k != "origins"}


def _check(backend: str, actual: Sequence[Arrays], expected: Sequence[Arrays]) -> float:
    worst = 0.0
    for name in OUTPUTS:
        ours, theirs = (np.concatenate([each[name] for each in run]) for run in (actual, expected))
        error = float(np.sqrt(np.mean((ours - theirs) ** 2) / np.mean(theirs**2)))
        if not error <= _TOLERANCE:
            raise Error(
                f"the {backend} network disagrees with the float one: its {name} is off by "
                f"{error:.1%}, and {_TOLERANCE:.0%} is allowed; nothing was written",
                ErrorCode.INVALID_MODEL,
            )
        worst = max(worst, error)
    return worst


def export(checkpoint: Checkpoint, path: Path) -> dict[Path, float]:
    """Writes `path` and its `.onnx`. Gives each file's relative error against the float network."""
    network = checkpoint.network.eval()
    data = checkpoint.model_bytes()
    model = _core.Model.from_bytes(data)
    generated = (synth.generate(_CHECK_SEED, index) for index in range(_CHECK_DOCUMENTS))
    documents = [document for document in generated if _core.stages.lines(model, document)]
    inputs = [network_inputs(model, document) for document in documents]
    expected = [run_float(network, arrays) for arrays in inputs]

    graph = onnx_bytes(network, inputs[0], model.checksum)
    session = open_session(graph)
    by_onnx = [dict(zip(OUTPUTS, session.run(OUTPUTS, arrays), strict=True)) for arrays in inputs]
    by_native = [_core.stages.run_native(model, document) for document in documents]
    errors = {
        path: _check("native", by_native, expected),
        path.with_suffix(".onnx"): _check("ONNX", by_onnx, expected),
    }
    for target, content in zip(errors, (data, graph), strict=True):
        write_whole(target, content)
    return errors
