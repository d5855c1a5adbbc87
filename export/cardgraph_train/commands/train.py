from __future__ import annotations

from argparse import Namespace
from typing import Any

from cardgraph_train.batches import Recipe
from cardgraph_train.commands.export import export_and_report, model_path
from cardgraph_train.labelled import read_span_labelled
from cardgraph_train.training import train


def run(options: Namespace) -> None:
    out = model_path(options.out)
    settings: dict[str, Any] = {
        name: value for name in ("documents", "seed", "families") if (value := vars(options)[name])
    }
    given = read_span_labelled(options.data)
    export_and_report(train(Recipe(**settings), given, out.with_suffix(".checkpoint")), out)
