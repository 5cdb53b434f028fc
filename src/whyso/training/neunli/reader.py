"""A BERT in PyTorch with low-rank adapters and a head: the trainable twin of `whyso.models.neunli.reader`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.nn.functional import pad
from transformers import BertForMaskedLM, BertForSequenceClassification, BertModel, logging

from whyso.models.hub import PROPOSER, RELATIONS, SCORER, Pretrained
from whyso.models.neunli.reader import adapter_path, head_path
from whyso.models.neunli.tokens import Tokens
from whyso.training.adapters import add_adapters, load_adapter, save_adapter
from whyso.training.device import best_device, fast_dtype

CHUNK_TOKENS, CHUNK_ROWS = 768, 64
LENGTH_STEP = 4
"""Longer inputs are padded to a multiple of this, since PyTorch compiles a kernel for each shape."""
_CLASSES: dict[Pretrained, Any] = {
    PROPOSER: BertForMaskedLM,
    RELATIONS: BertModel,
    SCORER: BertForSequenceClassification,
}


class TrainableReader(nn.Module):
    def __init__(
        self,
        pretrained: Pretrained,
        layers: int,
        rank: int,
        head: Mapping[str, Tensor],
        dtype: torch.dtype | None = None,
    ) -> None:
        """The top `layers` layers get adapters. `head` holds the first values of the weights that follow them."""
        super().__init__()
        self.pretrained, self.device = pretrained, best_device()
        self._dtype = dtype or fast_dtype(self.device)
        logging.disable_progress_bar()
        logging.set_verbosity_error()
        self.model: Any = _CLASSES[pretrained].from_pretrained(pretrained.fetch(), dtype=self._dtype)
        adapted = "|".join(map(str, range(self.model.config.num_hidden_layers)[-layers:]))
        add_adapters(self.model, rf".*layer\.({adapted})\..*\.(query|value|dense)", rank)
        self.set_head(head)
        self.eval().to(self.device)
        tables = self.model.base_model.embeddings.named_children()
        self.tables = {name: table.weight.float() for name, table in tables if isinstance(table, nn.Embedding)}

    def forward(self, inputs: Sequence[Tokens], embedded: Sequence[Tensor] | None = None) -> Tensor:
        """As `read`, with gradients. `embedded` replaces the inputs' own embeddings."""
        rows = embedded or [tokens.embedded(self.tables) for tokens in inputs]
        by_length = sorted(range(len(rows)), key=lambda at: -len(rows[at]))
        with torch.autocast(self.device.type, self._dtype, enabled=self._dtype != torch.float32):
            states = torch.cat([self._run(chunk, len(inputs[0].read)) for chunk in _chunks(rows, by_length)])
            outputs = self.model.cls(states) if self.pretrained == PROPOSER else states
        return outputs.float()[np.argsort(by_length)]

    @torch.no_grad()
    def read(self, inputs: Sequence[Tokens]) -> np.ndarray:
        return self(inputs).cpu().numpy()

    def head(self) -> dict[str, np.ndarray]:
        return {name: weight.detach().cpu().numpy() for name, weight in self.head_weights.items()}

    def adapters(self) -> list[nn.Parameter]:
        return [weight for weight in self.model.parameters() if weight.requires_grad]

    def save(self, folder: Path) -> None:
        save_adapter(self.model, adapter_path(folder, self.pretrained))
        if self.head_weights:
            head = {name: weight.detach().half().cpu().contiguous() for name, weight in self.head_weights.items()}
            head_path(folder, self.pretrained).write_bytes(save(head))

    def load(self, folder: Path) -> None:
        """The head is taken as it is in `folder`, whatever its shape."""
        load_adapter(self.model, adapter_path(folder, self.pretrained))
        if (path := head_path(folder, self.pretrained)).is_file():
            self.set_head(load_file(path))

    def set_head(self, head: Mapping[str, Tensor]) -> None:
        self.head_weights: Any = nn.ParameterDict({name: w.to(self.device, torch.float32) for name, w in head.items()})

    def _run(self, rows: list[Tensor], read: int) -> Tensor:
        length = _padded_length(len(rows[0]))
        hidden = torch.stack([pad(row, (0, 0, 0, length - len(row))) for row in rows]).to(self._dtype)
        sizes = torch.tensor(list(map(len, rows)), device=self.device)
        present = torch.arange(length, device=self.device) < sizes[:, None]
        mask = torch.where(present, 0, -torch.inf).to(self._dtype)[:, None, None]
        hidden = self.model.base_model.embeddings.LayerNorm(hidden)
        *lower, last = self.model.base_model.encoder.layer
        for layer in lower:
            hidden = _block(layer, hidden, hidden, mask)
        return _block(last, hidden[:, :read], hidden, mask)


def _block(layer: Any, asking: Tensor, hidden: Tensor, mask: Tensor) -> Tensor:
    """One of BERT's layers, worked out only for the tokens in `asking`."""
    attention = layer.attention.self
    projected = (attention.query(asking), attention.key(hidden), attention.value(hidden))
    query, key, value = (part.unflatten(2, (attention.num_attention_heads, -1)).transpose(1, 2) for part in projected)
    # Written out, since PyTorch's fused attention is several times slower for short inputs on a CPU.
    shares = (query @ key.transpose(2, 3) * query.shape[-1] ** -0.5 + mask).softmax(-1)
    attended = layer.attention.output((shares @ value).transpose(1, 2).flatten(2), asking)
    return layer.output(layer.intermediate(attended), attended)


def _chunks(rows: Sequence[Tensor], longest_first: list[int]) -> Iterator[list[Tensor]]:
    while longest_first:
        count = min(CHUNK_TOKENS // _padded_length(len(rows[longest_first[0]])), CHUNK_ROWS)
        yield [rows[at] for at in longest_first[:count]]
        longest_first = longest_first[count:]


def _padded_length(length: int) -> int:
    return length if length < 4 * LENGTH_STEP else LENGTH_STEP * math.ceil(length / LENGTH_STEP)
