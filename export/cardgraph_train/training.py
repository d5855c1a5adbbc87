"""The training loop."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader
from tqdm import tqdm

from cardgraph import Error
from cardgraph_train.batches import IGNORED, Batch, Batches, Recipe
from cardgraph_train.checkpoint import Checkpoint
from cardgraph_train.examples import Labelled
from cardgraph_train.model_file import text_tables
from cardgraph_train.network import GraphTagger, Sizes
from cardgraph_train.optimiser import Optimiser

_SECONDS_BETWEEN_CHECKPOINTS = 30


def loss_of(network: GraphTagger, batch: Batch) -> Tensor:
    inputs = batch.inputs
    with torch.autocast("cpu", enabled=inputs.lines.is_cpu and _has_bfloat16()):
        outputs = network(inputs)
        roles = network.roles(outputs.encodings)
    # A turned page teaches which way is up and nothing else: the runtime never reads fields off it.
    is_upright = inputs.mean_by_document((batch.upright != 1).float()) == 0
    taught = inputs.spread_over_lines(is_upright.float())
    tags = (network.tag_losses(outputs, inputs, batch.tags) * taught).sum() / len(is_upright)
    upright = functional.binary_cross_entropy_with_logits(
        outputs.upright.float(), (batch.upright == 1).float(), (batch.upright != IGNORED).float()
    )
    kind = functional.cross_entropy(outputs.document_type.float(), batch.document_type)
    # Naming each caption gives the encoder, at once, what the graph would take long to ask of it.
    role = functional.cross_entropy(roles.float(), batch.roles)
    return 0.1 * tags + 0.5 * upright + 0.2 * kind + 0.5 * role


def _has_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


def _start(path: Path | None, recipe: Recipe, build: Callable[[Sizes], GraphTagger]) -> Checkpoint:
    training = json.loads(json.dumps(asdict(recipe)))
    if path is None or not path.exists():
        torch.manual_seed(recipe.seed)
        return Checkpoint(build(Sizes()), text_tables(), training)
    run = Checkpoint.load(path)
    if changed := [key for key, value in training.items() if run.training.get(key) != value]:
        raise Error(
            f"{path} is from a run with other settings ({', '.join(changed)}); "
            "delete it to start again, or choose another --out"
        )
    return run


def train(
    recipe: Recipe,
    given: Sequence[Labelled] = (),
    path: Path | None = None,
    build: Callable[[Sizes], GraphTagger] = GraphTagger,
) -> Checkpoint:
    """Trains on generated documents mixed with `given`, keeping and resuming from `path`."""
    run = _start(path, recipe, build)
    if run.step == recipe.steps:
        return run
    run.training["given_documents"] = len(given)
    # Features depend on a model's tables alone, so any weights will do.
    featurizer = Checkpoint(GraphTagger(Sizes()), run.tables, {}).model_bytes()
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    loader = DataLoader(
        Batches(featurizer, recipe, given),
        batch_size=None,
        sampler=range(run.step, recipe.steps),
        # On a CPU the network wants every core; a GPU would wait for one generator.
        num_workers=0 if device.type == "cpu" else min(torch.get_num_threads(), 12),
        multiprocessing_context=None if device.type == "cpu" else "spawn",
    )
    torch.set_flush_denormal(True)
    network = run.network.to(device).train()
    optimiser = Optimiser(network, recipe.steps)
    optimiser.restore(run.optimiser)

    def save() -> None:
        run.optimiser = optimiser.state() if run.step < recipe.steps else {}
        if path is not None:
            run.save(path)

    size = recipe.batch_size
    saved_at, average = time.monotonic(), 0.0
    with tqdm(total=recipe.steps * size, initial=run.step * size, unit=" documents") as progress:
        for batch in loader:
            loss = loss_of(network, batch.to(device))
            if not loss.isfinite():
                raise Error(f"the loss is not finite at step {run.step}; try another --seed")
            loss.backward()
            optimiser.step(run.step)
            run.step += 1
            average += (loss.item() - average) * (0.02 if average else 1)
            progress.set_postfix(loss=f"{average:.3f}", refresh=False)
            progress.update(size)
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                save()
                saved_at = time.monotonic()
    network.cpu().half().float()  # as the finished checkpoint holds it
    save()
    return run
