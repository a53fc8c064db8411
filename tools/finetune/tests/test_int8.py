import pytest
import torch
from torch import nn

from glosskit_finetune.calibration import calibrate
from glosskit_finetune.graphs import Graph, write_graph
from glosskit_finetune.precision import variant_of


class Encoder(nn.Module):
    """Has an outsize channel, and weights of one sign, whose products overflow most easily."""

    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(50, 33)
        self.linear = nn.Linear(33, 8, bias=False)
        self.table.weight.data[:, 0] *= 5
        self.linear.weight.data.uniform_(0.9, 1)[:, 0] /= 500

    def get_input_embeddings(self):
        return self.table

    def forward(self, inputs):
        values = self.table(inputs["ids"])
        return {"scores": self.linear(values * torch.tensor([100.0] + [1.0] * 32) + 30)}


@pytest.fixture(scope="module")
@torch.no_grad()
def exported(tmp_path_factory):
    torch.manual_seed(0)
    encoder, path = Encoder(), tmp_path_factory.mktemp("int8") / "model.onnx"
    inputs = {"ids": torch.arange(50).view(5, 10)}
    with variant_of(encoder, "int8", calibrate(encoder, lambda: encoder(inputs))).applied():
        write_graph(encoder, inputs, {"ids": {0: "batch", 1: "tokens"}}, path)
    return Graph(path), inputs, encoder(inputs)["scores"]


def test_outliers_and_large_products_cost_little_precision(exported):
    graph, inputs, expected = exported
    error = (graph(inputs)["scores"] - expected).abs().max()
    assert 0 < error < 0.06 * expected.std()


def test_scores_do_not_depend_on_the_rest_of_the_batch(exported):
    graph, inputs, _ = exported
    alone = graph({"ids": inputs["ids"][:1, :1]})["scores"]
    torch.testing.assert_close(alone, graph(inputs)["scores"][:1, :1])
