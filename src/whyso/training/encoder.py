"""The sentence encoder in PyTorch, with low-rank adapters on its upper layers and the lower ones cached."""

import copy
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, logging

from whyso.models.hub import Pretrained
from whyso.models.network import load_tokenizer
from whyso.training.adapters import add_adapters, load_adapter, save_adapter
from whyso.training.device import best_device, fast_dtype

ROW_TOKENS = 48
CHUNK_TOKENS = 768


class TrainableEncoder(nn.Module):
    """Gives the same vectors as `whyso.models.encoder.Encoder` does with the saved adapter."""

    def __init__(self, pretrained: Pretrained, layers: int, rank: int, dtype: torch.dtype | None = None) -> None:
        """Adapt the top `layers` layers. The output of those below is computed once for each text."""
        super().__init__()
        self.pretrained, self.device = pretrained, best_device()
        self._dtype = dtype or fast_dtype(self.device)
        logging.disable_progress_bar()
        self._tokenizer = load_tokenizer(pretrained)
        model = AutoModel.from_pretrained(pretrained.fetch(), dtype=self._dtype, attn_implementation="eager")
        frozen = max(len(model.encoder.layer) - layers, 0)
        adapted = "|".join(map(str, range(frozen, len(model.encoder.layer))))
        add_adapters(model, rf".*layer\.({adapted})\..*\.(query|value|dense|q|v|o)", rank)
        self.model = model.eval().to(self.device)
        self._halves = _with_layers(model.encoder, slice(frozen)), _with_layers(model.encoder, slice(frozen, None))
        self._lower_states: dict[str, Tensor] = {}

    def forward(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors [texts, width]."""
        with torch.autocast(self.device.type, self._dtype, enabled=self._dtype != torch.float32):
            self._cache([text for text in dict.fromkeys(texts) if text not in self._lower_states])
            states = [self._lower_states[text] for text in texts]
            sums = torch.zeros(len(texts) + 1, self.model.config.hidden_size, device=self.device)
            for owners, top in self._run(self._halves[1], states):
                sums.index_add_(0, owners, top.float())
        return nn.functional.normalize(sums[:-1], dim=1)

    @torch.no_grad()
    def encode(self, texts: Sequence[str]) -> np.ndarray:
        return self(texts).cpu().numpy()

    def save(self, path: Path) -> None:
        save_adapter(self.model, path)

    def load(self, path: Path) -> None:
        load_adapter(self.model, path)

    @torch.no_grad()
    def _cache(self, texts: list[str]) -> None:
        embed = self.model.embeddings
        # A text past the window is cut for training only; the encoder that answers reads all of it.
        room = self.pretrained.max_tokens - 1
        ids = [[*text.ids[:-1][:room], text.ids[-1]] for text in self._tokenizer.encode_batch(texts)]
        states = [embed(input_ids=torch.tensor([row], device=self.device))[0].to("cpu", self._dtype) for row in ids]
        if self._halves[0].layer:
            for owners, output in self._run(self._halves[0], states):
                for text in set(owners.tolist()) - {len(texts)}:
                    states[text] = output[owners == text].to("cpu", self._dtype)
        self._lower_states.update(zip(texts, states, strict=True))

    def _run(self, layers: nn.Module, states: list[Tensor]) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield output tokens [n, width], each with the number of its text; padding has the number after the last.

        Texts are packed into rows of a few fixed lengths, and masked from each other. That leaves little padding, and
        few distinct shapes, for each of which PyTorch compiles a kernel.
        """
        padding = torch.zeros(self.pretrained.max_tokens + ROW_TOKENS, self.model.config.hidden_size, dtype=self._dtype)
        for length, rows in _pack([len(state) for state in states]):
            pieces, owners = [], []
            for row in rows:
                pieces += [*(states[text] for text in row), padding[: length - sum(len(states[text]) for text in row)]]
                owners += [*row, len(states)]
            owner = torch.tensor(owners).repeat_interleave(torch.tensor(list(map(len, pieces)))).to(self.device)
            grid = owner.view(len(rows), 1, length)
            mask = torch.where(grid[..., None] == grid[..., None, :], 0, -torch.inf).to(self._dtype)
            output = layers(torch.cat(pieces).view(len(rows), length, -1).to(self.device), attention_mask=mask)[0]
            yield owner, output.flatten(0, 1)


def _pack(sizes: list[int]) -> Iterator[tuple[int, list[list[int]]]]:
    """Best-fit packing, longest first. Yields a row length and a chunk of rows, each a list of places in `sizes`."""
    rows: dict[int, list[list[int]]] = defaultdict(list)
    with_room: dict[int, list[list[int]]] = defaultdict(list)
    for text in sorted(range(len(sizes)), key=lambda text: -sizes[text]):
        room = next((room for room in range(sizes[text], ROW_TOKENS) if with_room[room]), None)
        if room is None:
            room = math.ceil(sizes[text] / ROW_TOKENS) * ROW_TOKENS
            rows[room].append(row := [])
        else:
            row = with_room[room].pop()
        row.append(text)
        with_room[room - sizes[text]].append(row)
    for length, alike in rows.items():
        for start in range(0, len(alike), CHUNK_TOKENS // length):
            yield length, alike[start : start + CHUNK_TOKENS // length]


def _with_layers(encoder: Any, layers: slice) -> Any:
    """A view of `encoder` that runs only some of its layers, and shares their weights."""
    view = copy.deepcopy(encoder, {id(weight): weight for weight in encoder.parameters()})
    view.layer = view.layer[layers]
    return view
