from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from cardgraph import Extractor, Result
from cardgraph_train import synth
from cardgraph_train.evaluation import Scores
from cardgraph_train.examples import Labelled
from cardgraph_train.labelled import read_value_labelled

_UNSEEN_SEED = 9_000_011
_SYNTHETIC_DOCUMENTS = 2_000


def _extractor(options: Namespace) -> Callable[[Labelled], Result]:
    if options.model is None or options.model.suffix != ".checkpoint":
        return partial(Extractor(options.model, options.backend).extract, today=options.today)
    from cardgraph_train.checkpoint import Checkpoint  # torch is slow to import
    from cardgraph_train.float_backend import float_extractor

    checkpoint = Checkpoint.load(options.model)
    return float_extractor(checkpoint.network.eval(), checkpoint.model_bytes(), options.today)


def run(options: Namespace) -> None:
    extract, scores = _extractor(options), Scores()
    generated = (synth.generate(_UNSEEN_SEED, index) for index in range(_SYNTHETIC_DOCUMENTS))
    given = read_value_labelled(options.data, options.labels)
    for document in given if options.data else generated:
        scores.add(extract(document), document)
    print(scores.table())
