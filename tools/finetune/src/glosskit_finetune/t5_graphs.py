"""A T5's encoder and one step of its decoder, arranged for a caller that holds the cache.

The decoder reads a cache with spare room and returns only the new keys and values, so no step
copies it. The beams of a sentence share one copy of its cross-attention keys and values.

On a GPU, every input of a step is copied from the host again. So there the cache is in fp16, and
the encoder gives only its last states, as `source`, in place of every layer's keys and values.
"""

from typing import Any

import torch
from torch import Tensor, nn

from .dataset import Batch

HIDDEN = -1e9


class PositionBias(nn.Module):
    """A table by distance. Computing buckets in the graph would round differently from PyTorch."""

    def __init__(self, attention: Any) -> None:
        super().__init__()
        self.reach: int = attention.relative_attention_max_distance
        size = 2 * self.reach + 1
        table = attention.compute_bias(self.reach + 1, size)[0, :, self.reach]
        self.register_buffer("table", table.detach().clone())

    def forward(self, distances: Tensor) -> Tensor:
        return self.table[:, distances.clamp(-self.reach, self.reach) + self.reach]


def position_biases(stack: Any) -> nn.ModuleList:
    """One for the first layer, or in UMT5 one for each."""
    layers = [block.layer[0].SelfAttention for block in stack.block]
    return nn.ModuleList(PositionBias(each) for each in layers if each.has_relative_attention_bias)


def padding_bias(mask: Tensor) -> Tensor:
    return (1 - mask[:, None, None, :].float()) * HIDDEN


def in_heads(values: Tensor, heads: int) -> Tensor:
    """From [batch, length, width] to [batch, heads, length, width / heads]."""
    return values.unflatten(2, (heads, values.shape[2] // heads)).transpose(1, 2)


def attend(attention: Any, hidden: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    queries = in_heads(attention.q(hidden), attention.n_heads)
    weights = (queries @ keys.transpose(2, 3) + bias).softmax(3)
    return attention.o((weights @ values).transpose(1, 2).flatten(2))


def attend_to_source(attention: Any, hidden: Tensor, source: Tensor, bias: Tensor) -> Tensor:
    """Projects the few queries and results, which gives the same as projecting the whole source."""
    heads, (batch, beams, width) = attention.n_heads, hidden.shape
    to_keys, to_values = (each.weight.view(heads, -1, width) for each in (attention.k, attention.v))
    queries = attention.q(hidden).view(batch * beams, heads, -1).transpose(0, 1) @ to_keys
    queries = queries.transpose(0, 1).reshape(batch, beams * heads, width)
    read = (queries @ source.transpose(1, 2) + bias[:, 0]).softmax(2) @ source
    mixed = read.view(batch * beams, heads, width).transpose(0, 1) @ to_values.transpose(1, 2)
    return attention.o(mixed.transpose(0, 1).reshape(batch, beams, -1))


class EncoderGraph(nn.Module):
    def __init__(self, model: Any, for_gpu: bool) -> None:
        super().__init__()
        self.for_gpu = for_gpu
        self.stack = model.encoder
        self.biases = position_biases(model.encoder)
        self.readers = nn.ModuleList(b.layer[1].EncDecAttention for b in model.decoder.block)
        self.heads: int = model.config.num_heads

    def forward(self, inputs: Batch) -> Batch:
        hidden = self.stack.embed_tokens(inputs["ids"])
        positions = torch.arange(hidden.shape[1])
        for i, block in enumerate(self.stack.block):
            if i < len(self.biases):
                bias = self.biases[i](positions - positions[:, None]) + padding_bias(inputs["mask"])
            own, feed_forward = block.layer
            normed = own.layer_norm(hidden)
            keys = in_heads(own.SelfAttention.k(normed), self.heads)
            values = in_heads(own.SelfAttention.v(normed), self.heads)
            hidden = feed_forward(hidden + attend(own.SelfAttention, normed, keys, values, bias))
        hidden = self.stack.final_layer_norm(hidden)
        if self.for_gpu:
            return {"source": hidden.half()}
        outputs = {}
        for i, reader in enumerate(self.readers):
            outputs[f"cross_keys.{i}"] = in_heads(reader.k(hidden), self.heads)
            outputs[f"cross_values.{i}"] = in_heads(reader.v(hidden), self.heads)
        return outputs


class DecoderGraph(nn.Module):
    """`tokens` is [batch, beams]; `keys.N` and `values.N` are [batch, beams, heads, room, size]."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.stack = model.decoder
        self.lm_head = model.lm_head
        self.biases = position_biases(model.decoder)
        config = model.config
        self.head_shape = (config.num_heads, 1, config.d_kv)
        self.scale = config.d_model**-0.5 if getattr(config, "scale_decoder_outputs", False) else 1

    def forward(self, inputs: Batch) -> Batch:
        hidden = self.stack.embed_tokens(inputs["tokens"])
        distances = torch.arange(inputs["keys.0"].shape[3]) - inputs["position"]
        source_bias = padding_bias(inputs["mask"])
        outputs = {}
        for i, block in enumerate(self.stack.block):
            if i < len(self.biases):
                past_bias = self.biases[i](distances[None]) + (distances >= 0) * HIDDEN
                own_bias = self.biases[i](torch.zeros(1, 1, dtype=torch.long))
            own, cross, feed_forward = block.layer
            attention, normed = own.SelfAttention, own.layer_norm(hidden)
            query, key, value = (
                project(normed).unflatten(2, self.head_shape)
                for project in (attention.q, attention.k, attention.v)
            )
            keys, values = inputs[f"keys.{i}"], inputs[f"values.{i}"]
            past = query @ keys.float().transpose(3, 4) + past_bias
            present = (query * key).sum(4, keepdim=True) + own_bias
            weights = torch.cat([present, past], 4).softmax(4)
            mixed = weights[..., :1] * value + weights[..., 1:] @ values.float()
            hidden = hidden + attention.o(mixed.flatten(2))
            outputs[f"new_keys.{i}"] = key.to(keys.dtype)
            outputs[f"new_values.{i}"] = value.to(values.dtype)

            attention, normed = cross.EncDecAttention, cross.layer_norm(hidden)
            if "source" in inputs:
                read = attend_to_source(attention, normed, inputs["source"].float(), source_bias)
            else:
                source = inputs[f"cross_keys.{i}"], inputs[f"cross_values.{i}"]
                read = attend(attention, normed, *source, source_bias)
            hidden = feed_forward(hidden + read)
        logits = self.lm_head(self.stack.final_layer_norm(hidden) * self.scale)
        return {"logits": logits} | outputs
