"""Write the weight-free ONNX graphs that ship in the package: `python -m whyso.training.export [NAME...]`."""

import sys
from typing import Any

import onnx
import torch
from torch import Tensor
from transformers import AutoModel, AutoModelForSequenceClassification

from whyso.models.binding import graph_path
from whyso.models.hub import ENCODERS, JUDGES, Pretrained
from whyso.training.deberta import FastDeberta
from whyso.training.quantised import quantise


class MeanPooled(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, words: Tensor) -> Tensor:
        return self.model(inputs_embeds=words).last_hidden_state.mean(1)


class WeightsAsInputs(torch.nn.Module):
    """An exporter can neither rename nor fold what it takes for an input."""

    def __init__(self, network: torch.nn.Module, names: list[str]) -> None:
        super().__init__()
        self.network = network
        self.names = names

    def forward(self, words: Tensor, weights: list[Tensor]) -> Tensor:
        named = {f"model.{name}": weight for name, weight in zip(self.names, weights, strict=True)}
        return torch.func.functional_call(self.network, named, (words,))


def export(pretrained: Pretrained) -> None:
    is_judge = pretrained.name in JUDGES
    loader = AutoModelForSequenceClassification if is_judge else AutoModel
    model = loader.from_pretrained(pretrained.fetch(), dtype=torch.float32, attn_implementation="eager")
    if is_judge:
        quantise(model.deberta.encoder.layer)
    weights = {name: weight.detach() for name, weight in model.named_parameters() if "word_embeddings" not in name}
    network = WeightsAsInputs(FastDeberta(model) if is_judge else MeanPooled(model), list(weights)).eval()
    varying = {1: torch.export.Dim.DYNAMIC} if is_judge else dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC)
    program = torch.onnx.export(
        network,
        (torch.zeros(1 if is_judge else 3, 7, model.config.hidden_size), list(weights.values())),
        input_names=["words", *weights],
        output_names=["output"],
        dynamic_shapes=(varying, [{} for _ in weights]),
        opset_version=20,
    )
    assert program is not None
    proto = program.model_proto
    used = {name for node in proto.graph.node for name in node.input}
    weights = {name: weight for name, weight in weights.items() if name in used}
    _unbind(proto.graph, weights)
    graph_path(pretrained).write_bytes(proto.SerializeToString())
    graph_path(pretrained).with_suffix(".txt").write_text("\n".join(weights) + "\n")


def _unbind(graph: onnx.GraphProto, weights: dict[str, Tensor]) -> None:
    """Turn the weight inputs into constants without data, which `whyso.models.binding` fills in."""
    del graph.input[1:]
    del graph.value_info[:]
    del graph.metadata_props[:]
    for name in weights:
        constant = graph.initializer.add(name=name, dims=weights[name].shape, data_type=onnx.TensorProto.FLOAT)
        constant.data_location = onnx.TensorProto.EXTERNAL
        constant.external_data.add(key="location", value="unbound")
    # The exporter's notes hold stack traces, with the paths of the machine that it ran on.
    for part in (*graph.node, *graph.initializer, *graph.input, *graph.output):
        del part.metadata_props[:]


if __name__ == "__main__":
    known = ENCODERS | JUDGES
    for model_name in sys.argv[1:] or known:
        export(known[model_name])
