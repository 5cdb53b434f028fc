"""The judge's forward pass in training. `whyso.models.architectures` has its twin, which answers.

It runs the modules of transformers' DeBERTa-v3 classifier and gives the same logits, with less work: only the 2L
relative positions that L tokens can have are scored, and the last layer computes only the token that is classified.
"""

from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position


class FastDeberta(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        self.heads: int = model.config.num_attention_heads
        self.longest: int = model.config.max_position_embeddings
        buckets = model.config.position_buckets
        distances = torch.arange(1 - self.longest, self.longest + 1)
        for name, signed in (("rising", distances), ("falling", -distances)):
            rows = make_log_bucket_position(signed, buckets, self.longest).long() + buckets
            self.register_buffer(name, rows.clamp(0, 2 * buckets - 1), persistent=False)

    def forward(self, words: Tensor, padding: Tensor | None = None) -> Tensor:
        """Word embeddings [batch, L, width], and True where a token is padding [batch, L], to logits [batch, 3]."""
        encoder = self.model.deberta.encoder
        positions = encoder.get_rel_embedding()
        hidden = self.model.deberta.embeddings.LayerNorm(words)
        for layer in encoder.layer:
            only_first = layer is encoder.layer[-1]
            mixed = self._attend(layer.attention.self, hidden, positions, padding)
            if only_first:
                mixed, hidden = mixed[:, :1], hidden[:, :1]
            hidden = layer.attention.output(mixed, hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return self.model.classifier(self.model.pooler(hidden))

    def _attend(self, attention: Any, hidden: Tensor, positions: Tensor, padding: Tensor | None) -> Tensor:
        length = hidden.shape[1]
        scale = (3 * hidden.shape[2] / self.heads) ** -0.5
        query = self._split(attention.query_proj(hidden) * scale)
        key = self._split(attention.key_proj(hidden))
        position_keys = self._split(attention.key_proj(positions)[self.falling]).transpose(-1, -2)
        position_queries = self._split(attention.query_proj(positions)[self.rising] * scale).transpose(-1, -2)
        near = slice(self.longest - length, self.longest + length)
        scores = query @ key.transpose(-1, -2) + _by_token(query @ position_keys[..., near])
        scores = scores + _by_token(key @ position_queries[..., near]).transpose(-1, -2)
        if padding is not None:
            scores = scores.masked_fill(padding[:, None, None, :], -torch.inf)
        return (scores.softmax(-1) @ self._split(attention.value_proj(hidden))).transpose(1, 2).flatten(2)

    def _split(self, rows: Tensor) -> Tensor:
        """[..., L, width] to [..., heads, L, width / heads]."""
        return rows.unflatten(-1, (self.heads, -1)).transpose(-2, -3)


def _by_token(by_distance: Tensor) -> Tensor:
    """[..., L, 2L] to [..., L, L], where out[i, j] = in[i, L - 1 - i + j]. Cheaper than a gather."""
    length = by_distance.shape[-2]
    shifted = by_distance.flatten(-2).narrow(-1, length - 1, length * (2 * length - 1))
    return shifted.unflatten(-1, (length, 2 * length - 1)).narrow(-1, 0, length)
