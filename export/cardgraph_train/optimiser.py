"""Muon for the hidden matrices and AdamW for the rest."""

from __future__ import annotations

import torch
from torch import Tensor

from cardgraph_train.network import GraphTagger

_LEARNING_RATE = 4e-3
_WARM_UP_STEPS = 60
_DECAY_FROM = 0.3
_NOT_HIDDEN = ("symbols", "words", "phrases", "heads", "emit", "roles", "crf")


class Optimiser:
    def __init__(self, network: GraphTagger, steps: int) -> None:
        self._steps = steps
        self._parameters = dict(network.named_parameters())
        hidden: list[Tensor] = []
        others: list[Tensor] = []
        for name, parameter in self._parameters.items():
            is_hidden = parameter.ndim == 2 and not name.startswith(_NOT_HIDDEN)
            (hidden if is_hidden else others).append(parameter)
        self._parts: list[torch.optim.Optimizer] = [
            torch.optim.Muon(hidden, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        ]

    def step(self, step: int) -> None:
        left = (1 - step / self._steps) / (1 - _DECAY_FROM)
        rate = _LEARNING_RATE * min((step + 1) / _WARM_UP_STEPS, 1, left)
        torch.nn.utils.clip_grad_norm_(self._parameters.values(), 1.0, foreach=True)
        for part in self._parts:
            part.param_groups[0]["lr"] = rate
            part.step()
            part.zero_grad()

    def state(self) -> dict[str, Tensor]:
        return {
            f"{name}/{key}": value
            for name, parameter in self._parameters.items()
            for part in self._parts
            for key, value in part.state.get(parameter, {}).items()
        }

    def restore(self, state: dict[str, Tensor]) -> None:
        owners = {p: part for part in self._parts for p in part.param_groups[0]["params"]}
        for label, value in state.items():
            name, key = label.split("/")
            parameter = self._parameters[name]
            owners[parameter].state[parameter][key] = value.to(parameter.device)
