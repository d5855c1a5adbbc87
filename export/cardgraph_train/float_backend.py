"""Runs the float network between the runtime's own stages, as the yardstick for int8."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import torch
from numpy.typing import NDArray

from cardgraph import Result, _core
from cardgraph_train.network import GraphTagger, Inputs
from cardgraph_train.network.inputs import Arrays


@torch.no_grad()
def run_float(network: GraphTagger, inputs: Arrays) -> dict[str, NDArray[Any]]:
    outputs = network(Inputs.join([inputs]), cuts=())
    return {
        "emissions": outputs.emissions.numpy(),
        "upright": outputs.upright.numpy(),
        "document_type": outputs.document_type[0].numpy(),
    }


def float_extractor(
    network: GraphTagger, model: bytes, today: date | None = None
) -> Callable[[Mapping[str, Any]], Result]:
    """`model` is the network's own model file, which holds the CRF and the tables."""
    runtime = _core.Model.from_bytes(model)
    callback = _core.CallbackNetwork(lambda inputs: run_float(network, inputs))
    options = _core.Options(today=today.timetuple()[:3] if today else None, network=callback)
    return lambda document: _core.extract(runtime, document, options)
