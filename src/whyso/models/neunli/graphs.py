"""The graphs of a BERT of which only the first tokens are read. The input has its positions and segments added."""

from whyso.models.architectures import Bert
from whyso.models.graph import WORDS, Value
from whyso.models.products import Linear


class FirstToken(Bert):
    """Gives the last states of the first READ tokens, [batch * READ, width]. The last layer skips the other tokens."""

    READ = 1

    def output(self) -> Value:
        op, layers = self.op, self.layers("")
        rows = self.norm(self.flat(WORDS), "embeddings.LayerNorm")
        for layer in layers:
            *projections, dense, norm = (f"{layer}.attention.{name}" for name in self.ATTENTION)
            query, key, value = map(self.linear, projections)
            queries, keys, values = self.by_head(rows, query.times((self.heads / self.width) ** 0.5), key, value)
            if layer == layers[-1]:
                rows = self.flat(op("Slice", op("Reshape", rows, op("Shape", WORDS)), [0], [self.READ], [1]))
                queries = op("Slice", queries, [0], [self.READ], [2])
                self.products.count_anew()
            rows = self.fed_forward(self.attended(rows, self.dots(queries, keys), values, dense, norm), layer)
        return rows

    def linear(self, name: str) -> Linear:
        """A checkpoint with a head puts "bert." before its names, and the first BERT calls a norm's gain gamma."""
        return next(
            Linear(self.weights[f"{prefix}{name}.{weight}"], self.weights[f"{prefix}{name}.{bias}"])
            for prefix in ("", "bert.")
            for weight, bias in (("weight", "bias"), ("gamma", "beta"))
            if f"{prefix}{name}.{weight}" in self.weights
        )


class FirstTwoTokens(FirstToken):
    READ = 2


class MaskedWord(FirstToken):
    """Gives the logits of the vocabulary for the first token."""

    def output(self) -> Value:
        hidden = self.op("Gelu", self.products.apply(super().output(), self.linear("cls.predictions.transform.dense")))
        words = Linear(self.weights["bert.embeddings.word_embeddings.weight"], self.weights["cls.predictions.bias"])
        return self.products.apply(self.norm(hidden, "cls.predictions.transform.LayerNorm"), words)
