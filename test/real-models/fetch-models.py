"""Fetches the models that the tests serve, into .cache/models."""

import json
from pathlib import Path

from huggingface_hub import snapshot_download

FOLDER = Path(__file__).parents[2] / ".cache" / "models"


def fetch(name):
    patterns = {"allow_patterns": ["*.json", "*.safetensors", "*.txt"], "ignore_patterns": ["*/*"]}
    snapshot_download(f"HuggingFaceTB/{name}", local_dir=FOLDER / name, **patterns)
    return FOLDER / name


fetch("SmolLM2-135M-Instruct")

# By default a picture is enlarged and cut into 17 tiles. One tile holds all of a PAIRS picture.
path = fetch("SmolVLM-256M-Instruct") / "preprocessor_config.json"
settings = json.loads(path.read_text())
path.write_text(json.dumps({**settings, "do_image_splitting": False, "size": {"longest_edge": 512}}))
