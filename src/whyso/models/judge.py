"""The entailment model that reads the selected sentences."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from whyso.errors import InputError
from whyso.models.hub import SMALL_JUDGE, Pretrained
from whyso.models.network import Network, load_network
from whyso.models.threads import on_model_threads

LABELS = ("entailment", "contradiction", "neutral")
"""The order of the columns that `Judge.read` returns, whatever the model's own."""


class Judge:
    """Loads its weights at first use."""

    def __init__(self, pretrained: Pretrained = SMALL_JUDGE, adapter: Path | None = None) -> None:
        self.pretrained = pretrained
        self.adapter = adapter

    @cached_property
    def _network(self) -> Network:
        return load_network(self.pretrained, self.adapter)

    def room(self, premise: str, hypothesis: str) -> int:
        """How many more tokens would fit beside this pair; negative if it is too long."""
        return self.pretrained.max_tokens - len(self._network.tokenizer.encode(premise, hypothesis))

    def read(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Log-probabilities [pairs, LABELS] for (premise, hypothesis) pairs."""
        network = self._network
        distinct = list(dict.fromkeys(pairs))
        sequences = [encoding.ids for encoding in network.tokenizer.encode_batch_fast(distinct)]
        if (longest := max(map(len, sequences), default=0)) > self.pretrained.max_tokens:
            raise InputError(
                f"The statement and its evidence come to {longest} tokens, and the judge reads at most "
                f"{self.pretrained.max_tokens}. Shorten the statement, or split it into several."
            )
        columns = {label: int(column) for column, label in network.config["id2label"].items()}
        logits = dict(zip(distinct, on_model_threads(lambda ids: network.run([ids])[0], sequences), strict=True))
        ordered = np.array([logits[pair] for pair in pairs]).reshape(-1, 3)[:, [columns[label] for label in LABELS]]
        return ordered - np.logaddexp.reduce(ordered, axis=1, keepdims=True)
