"""Recurrent layers over lines of very different lengths, with little padding."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn


def take(rows: Tensor, index: Tensor) -> Tensor:
    """`rows[index]`, with a far quicker backward pass."""
    return rows.index_select(0, index.flatten()).reshape(*index.shape, rows.shape[-1])


def _rounded_up(steps: Tensor) -> Tensor:
    """To a number with three significant bits."""
    unit = 1 << max(int(steps).bit_length() - 3, 0)
    return (steps + unit - 1) // unit * unit


class Groups:
    """Lines sorted by length and cut into groups, each padded to its own longest.

    Padding repeats a line's last step, so it changes neither a maximum nor the steps before it.
    Everything is a tensor operation, so that an exported graph does the same for any document.
    """

    def __init__(self, lengths: Tensor, cuts: Sequence[float], few_shapes: bool = False) -> None:
        """`cuts` are the shares of the lines, longest first, at which a new group starts."""
        ends = lengths.cumsum(0)
        starts = ends - lengths
        order = lengths.sort(descending=True).indices
        count = torch.ones_like(lengths).sum()
        bounds = [(count * share).long() for share in (0.0, *cuts, 1.0)]

        self.forwards: list[Tensor] = []  # of each group: [steps, lines] of character indices
        self.backwards: list[Tensor] = []
        members, origins, widths = [], [], []
        filled = torch.zeros_like(count)
        for first, end in pairwise(bounds):
            lines = order[first : torch.maximum(end, first + 1)]  # never empty
            own = lengths[lines]
            longest = _rounded_up(own.max()) if few_shapes else own.max()
            steps = torch.arange(longest, device=own.device)  # type: ignore[call-overload]
            steps = torch.minimum(steps[:, None], own - 1)
            self.forwards.append(starts[lines] + steps)
            self.backwards.append(ends[lines] - 1 - steps)
            width = torch.ones_like(lines).sum()
            members.append(lines)
            origins.append(filled + torch.ones_like(lines).cumsum(0) - 1)
            widths.append(torch.zeros_like(lines) + width)
            filled = filled + width * longest

        # Where each line, and then each character, is found among the groups' outputs.
        member = torch.cat(members)
        self.line_rows = torch.zeros_like(lengths).scatter(
            0, member, torch.ones_like(member).cumsum(0) - 1
        )
        places = torch.arange(ends[-1], device=ends.device)  # type: ignore[call-overload]
        self.line_of = torch.zeros_like(places).scatter(0, starts, torch.ones_like(starts))
        self.line_of = self.line_of.cumsum(0) - 1
        row = self.line_rows[self.line_of]
        origin, stride = torch.cat(origins)[row], torch.cat(widths)[row]
        self.forward_rows = origin + (places - starts[self.line_of]) * stride
        self.backward_rows = origin + (ends[self.line_of] - 1 - places) * stride

    def maximum(self, characters: Tensor) -> Tensor:
        """[C, width] to [L, width]."""
        maxima = [take(characters, index).max(0).values for index in self.forwards]
        return take(torch.cat(maxima), self.line_rows)


class BiLstm(nn.Module):
    """Two plain LSTMs: PyTorch's packed sequences are several times slower on a CPU."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, hidden)
        self.backwards = nn.LSTM(inputs, hidden)
        for lstm in (self.forwards, self.backwards):
            parameters = dict(lstm.named_parameters())
            nn.init.normal_(parameters["weight_ih_l0"], std=inputs**-0.5)
            nn.init.constant_(parameters["bias_ih_l0"][hidden : 2 * hidden], 1)

    def forward(self, characters: Tensor, groups: Groups) -> Tensor:
        def run(lstm: nn.LSTM, indices: list[Tensor], rows: Tensor) -> Tensor:
            states = [lstm(take(characters, index))[0].flatten(0, 1) for index in indices]
            return take(torch.cat(states), rows)

        forwards = run(self.forwards, groups.forwards, groups.forward_rows)
        backwards = run(self.backwards, groups.backwards, groups.backward_rows)
        return torch.cat([forwards, backwards], 1)
