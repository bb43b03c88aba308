"""Fetches SmolLM2 models and writes each as .cache/models/<name>.gguf, the format that llama.cpp serves."""

import json
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy the weights' bfloat16)
from huggingface_hub import snapshot_download
from safetensors import safe_open

FOLDER = Path(__file__).parents[2] / ".cache" / "models"
Q4, Q8 = gguf.GGMLQuantizationType.Q4_0, gguf.GGMLQuantizationType.Q8_0
MODELS = {"SmolLM2-360M-Instruct": Q8, "SmolLM2-135M-Instruct": Q8, "SmolLM2-1.7B-Instruct": Q4}


def write_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def write_vocabulary(writer, source):
    tokenizer = json.loads((source / "tokenizer.json").read_text())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)


def interleave(weights, heads):
    """llama.cpp rotates neighboring dimensions of a head, where Hugging Face rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def write_weights(writer, source, config, precision):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(source / "model.safetensors", "numpy") as tensors:
        for key in tensors.keys():
            name, layer = names.get_name(key, try_suffixes=[".weight"]), key.split(".")[-2]
            weights = tensors.get_tensor(key).astype("float32")
            if layer in heads:
                weights = interleave(weights, heads[layer])
            if weights.ndim == 1:
                writer.add_tensor(name, weights)
            else:
                # The embeddings are also the last layer, from which the probabilities come.
                kind = Q8 if layer == "embed_tokens" else precision
                writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)


def convert(name, precision, target):
    patterns = {"allow_patterns": ["*.json", "*.safetensors"], "ignore_patterns": ["*/*"]}
    source = Path(snapshot_download(f"HuggingFaceTB/{name}", local_dir=FOLDER / name, **patterns))
    config = json.loads((source / "config.json").read_text())
    unfinished = target.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    write_shape(writer, config)
    write_vocabulary(writer, source)
    write_weights(writer, source, config, precision)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.rename(target)


for name, precision in MODELS.items():
    target = FOLDER / f"{name}.gguf"
    if not target.exists():
        convert(name, precision, target)
