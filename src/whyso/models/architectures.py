"""The forward passes of the models that whyso answers with, as ONNX graphs.

Each gives the outputs of the transformers model of that name. Tokens are rows [batch * length, width], with no padding.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from whyso.models.graph import WEIGHTS, WORDS, Graph, Value
from whyso.models.products import FloatProducts, Linear, RoundedProducts


class Transformer:
    """What the architectures share."""

    def __init__(self, config: dict[str, Any], weights: Mapping[str, np.ndarray], products: FloatProducts) -> None:
        self.config, self.weights, self.products, self.op = config, weights, products, products.graph.op
        self.width, self.heads = config["hidden_size"], config["num_attention_heads"]
        self.length = self.op("Shape", WORDS, start=1, end=2)
        self._by_head = self.op("Concat", [-1], self.length, [3 * self.heads, self.width // self.heads], axis=0)

    def output(self) -> Value:
        raise NotImplementedError

    def layers(self, prefix: str) -> list[str]:
        return [f"{prefix}encoder.layer.{layer}" for layer in range(self.config["num_hidden_layers"])]

    def linear(self, name: str) -> Linear:
        return Linear(self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def norm(self, rows: Value, name: str) -> Value:
        return self.op("LayerNormalization", rows, *self.linear(name), epsilon=self.config["layer_norm_eps"])

    def flat(self, values: Value) -> Value:
        return self.op("Reshape", values, [-1, self.width])

    def by_head(self, rows: Value, query: Linear, key: Linear, value: Linear) -> list[Value]:
        """Queries, keys and values, each [batch, heads, length, width / heads]."""
        joined = Linear(*map(np.concatenate, zip(query, key, self.products.turning(value), strict=True)))
        projected = self.op("Reshape", self.products.apply(rows, joined), self._by_head)
        return self.products.graph.split(self.op("Transpose", projected, perm=[0, 2, 1, 3]), 3, axis=1)

    def dots(self, rows: Value, others: Value) -> Value:
        return self.op("com.microsoft::FusedMatMul", rows, others, transB=1)

    def attended(self, rows: Value, scores: Value, values: Value, dense: str, norm: str) -> Value:
        mixed = self.op("Transpose", self.op("MatMul", self.op("Softmax", scores), values), perm=[0, 2, 1, 3])
        change = self.products.apply(self.flat(mixed), self.linear(dense), turned=True)
        return self.norm(self.op("Add", change, rows), norm)

    def fed_forward(self, rows: Value, layer: str) -> Value:
        wide = self.products.apply(rows, self.linear(f"{layer}.intermediate.dense"))
        change = self.products.apply(self.op("Gelu", wide), self.linear(f"{layer}.output.dense"))
        return self.norm(self.op("Add", change, rows), f"{layer}.output.LayerNorm")


class Bert(Transformer):
    """Gives the last layer's states, [batch, length, width]."""

    ATTENTION = ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm")

    def output(self) -> Value:
        op = self.op
        placed = op("Add", WORDS, op("Slice", self.positions(), [0], self.length))
        rows, bias = self.norm(self.flat(placed), "embeddings.LayerNorm"), self.score_bias()
        for layer in self.layers(""):
            *projections, dense, norm = (f"{layer}.attention.{name}" for name in self.ATTENTION)
            query, key, value = map(self.linear, projections)
            queries, keys, values = self.by_head(rows, query.times((self.heads / self.width) ** 0.5), key, value)
            scores = self.dots(queries, keys)
            rows = self.attended(rows, op("Add", scores, bias) if bias else scores, values, dense, norm)
            rows = self.fed_forward(rows, layer)
        return op("Reshape", rows, op("Shape", WORDS))

    def positions(self) -> np.ndarray:
        first_segment = self.weights["embeddings.token_type_embeddings.weight"][0]
        return self.weights["embeddings.position_embeddings.weight"] + first_segment

    def score_bias(self) -> Value | None:
        return None


class Mpnet(Bert):
    ATTENTION = ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm")
    FARTHEST = 128

    def positions(self) -> np.ndarray:
        return self.weights["embeddings.position_embeddings.weight"][self.config["pad_token_id"] + 1 :]

    def score_bias(self) -> Value:
        """[heads, length, length]. Short distances have a bucket each; longer ones share buckets that widen."""
        places = np.arange(self.config["max_position_embeddings"])
        ahead, side = places - places[:, None], self.config["relative_attention_num_buckets"] // 2
        exact, far = side // 2, np.maximum(abs(ahead), 1).astype(np.float32)
        shared = exact + (np.log(far / exact) / np.float32(np.log(self.FARTHEST / exact)) * exact).astype(int)
        buckets = np.where(abs(ahead) < exact, abs(ahead), np.minimum(shared, side - 1)) + side * (ahead > 0)
        used = self.op("Slice", buckets, [0, 0], self.op("Concat", self.length, self.length, axis=0))
        return self.op("Gather", self.weights["encoder.relative_attention_bias.weight"].T, used, axis=1)


class Deberta(Transformer):
    """Gives the logits [1, labels] of one sequence, with the savings of `whyso.training.deberta`."""

    def __init__(self, config: dict[str, Any], weights: Mapping[str, np.ndarray], products: FloatProducts) -> None:
        super().__init__(config, weights, products)
        op, length = self.op, self.length
        self._longest = config["max_position_embeddings"]
        self._near = op("Sub", [self._longest], length), op("Add", [self._longest], length)
        before, stride = op("Sub", length, [1]), op("Sub", op("Add", length, length), [1])
        self._diagonals = before, op("Add", before, op("Mul", length, stride))
        self._skewed = op("Concat", [0, 0], length, stride, axis=0)

    def output(self) -> Value:
        op, layers = self.op, self.layers("deberta.")
        rows = self.norm(self.flat(WORDS), "deberta.embeddings.LayerNorm")
        positions, buckets = self._relative_positions(), self._buckets()
        for layer in layers:
            query, key, value = (self.linear(f"{layer}.attention.self.{x}_proj") for x in ("query", "key", "value"))
            query, key = map(self.products.turning, (query.times((self.heads / self.width / 3) ** 0.5), key))
            queries, keys, values = self.by_head(rows, query, key, value)
            # Softmax ignores what a query adds to all its scores, and less is left to round.
            position_keys = self._table(key.of(positions - positions.mean(0))[buckets[-2::-1]] - key.bias)
            position_queries = self._table(query.of(positions)[buckets[1:]])
            if layer == layers[-1]:
                rows, queries = op("Slice", rows, [0], [1]), op("Slice", queries, [0], [1], [2])
                self.products.count_anew()
                scores = self._first_scores(queries, keys, position_keys, position_queries)
            else:
                scores = op("Add", self.dots(queries, keys), self._by_token(queries, position_keys))
                scores = op("Add", scores, op("Transpose", self._by_token(keys, position_queries), perm=[0, 1, 3, 2]))
            output = f"{layer}.attention.output"
            rows = self.fed_forward(
                self.attended(rows, scores, values, f"{output}.dense", f"{output}.LayerNorm"), layer
            )
        pooled = op("Gelu", op("Gemm", rows, *self.linear("pooler.dense"), transB=1))
        return op("Gemm", pooled, *self.linear("classifier"), transB=1)

    def _relative_positions(self) -> np.ndarray:
        table = self.weights["deberta.encoder.rel_embeddings.weight"]
        gain, bias = self.linear("deberta.encoder.LayerNorm")
        spread = np.sqrt(table.var(1, keepdims=True) + self.config["layer_norm_eps"])
        return (table - table.mean(1, keepdims=True)) / spread * gain + bias

    def _buckets(self) -> np.ndarray:
        """The row of the relative positions for each distance from -longest to longest."""
        count = self.config["position_buckets"]
        exact, distances = count // 2, np.arange(-self._longest, self._longest + 1)
        growth = np.log(np.maximum(abs(distances), exact) / exact) / np.log((self._longest - 1) / exact)
        shared = np.sign(distances) * (exact + np.ceil(growth * (exact - 1)).astype(int))
        return np.clip(np.where(abs(distances) <= exact, distances, shared) + count, 0, 2 * count - 1)

    def _table(self, by_distance: np.ndarray) -> np.ndarray:
        """[distances, width] to [heads, width / heads, distances]."""
        return by_distance.T.reshape(self.heads, -1, len(by_distance))

    def _by_token(self, rows: Value, table: np.ndarray) -> Value:
        """out[i, j] = rows[i] · table[longest - 1 - i + j]. Reading with a shorter stride is cheaper than a gather."""
        op, by_distance = self.op, self.products.against(rows, table, *self._near)
        shifted = op("Slice", op("Reshape", by_distance, [0, 0, -1]), *self._diagonals, [2])
        return op("Slice", op("Reshape", shifted, self._skewed), [0], self.length, [3])

    def _first_scores(
        self, query: Value, keys: Value, position_keys: np.ndarray, position_queries: np.ndarray
    ) -> Value:
        """The last layer needs only the token that is classified."""
        op, same_place = self.op, self._longest - 1
        ahead, behind = (
            op("Slice", table.swapaxes(1, 2), [0], self.length, [1])
            for table in (position_keys[..., same_place:], position_queries[..., same_place::-1])
        )
        from_keys = op("Unsqueeze", op("ReduceSum", op("Mul", keys, behind), [3], keepdims=0), [2])
        return op("Add", self.dots(query, op("Add", keys, ahead)), from_keys)


ARCHITECTURES: dict[str, type[Transformer]] = {"bert": Bert, "mpnet": Mpnet, "deberta-v2": Deberta}


def write_graph(
    architecture: type[Transformer],
    config: dict[str, Any],
    weights: Mapping[str, np.ndarray],
    precision: str,
    path: Path,
) -> None:
    with path.with_name(WEIGHTS).open("wb") as file:
        graph = Graph(file)
        products = FloatProducts(graph) if precision == "float32" else RoundedProducts(graph, precision == "int8")
        output = architecture(config, weights, products).output()
    path.write_bytes(graph.serialised(output))
