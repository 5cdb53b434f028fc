"""Write an ONNX graph. Its large constants go straight to a second file, so they are never all in memory."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

WORDS = "words"
"""Every graph's input: word embeddings [batch, length, width]."""
WEIGHTS = "weights.bin"
INLINE_BYTES = 1024
ALIGNMENT = 64

Value = str
"""The name of a tensor in the graph."""


class Graph:
    def __init__(self, weights_file: BinaryIO) -> None:
        self._file = weights_file
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Value | np.ndarray | np.generic | Sequence[int], **attributes: Any) -> Value:
        """Add a node with one output. An input that is not a `Value` becomes a constant."""
        domain, _, kind = kind.rpartition("::")
        names = [given if isinstance(given, str) else self._constant(np.asarray(given)) for given in inputs]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], output, domain=domain, **attributes))
        return output

    def split(self, value: Value, parts: int, axis: int) -> list[Value]:
        first = self.op("Split", value, num_outputs=parts, axis=axis)
        self._nodes[-1].output.extend(f"{first}.{part}" for part in range(1, parts))
        return list(self._nodes[-1].output)

    def serialised(self, output: Value) -> bytes:
        inputs = [helper.make_tensor_value_info(WORDS, TensorProto.FLOAT, None)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "whyso", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString()

    def _constant(self, array: np.ndarray) -> Value:
        name = f"constant{len(self._constants)}"
        if array.nbytes <= INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        self._file.write(bytes(-self._file.tell() % ALIGNMENT))
        tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in (("location", WEIGHTS), ("offset", self._file.tell()), ("length", array.nbytes)):
            tensor.external_data.add(key=key, value=str(value))
        self._file.write(np.ascontiguousarray(array).data)
        self._constants.append(tensor)
        return name
