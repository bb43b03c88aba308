"""Fetches the vision model that the tests serve, into .cache/models."""

import json
from pathlib import Path

from huggingface_hub import snapshot_download

NAME = "SmolVLM-256M-Instruct"
FOLDER = Path(__file__).parents[2] / ".cache" / "models" / NAME

patterns = {"allow_patterns": ["*.json", "*.safetensors", "*.txt"], "ignore_patterns": ["*/*"]}
snapshot_download(f"HuggingFaceTB/{NAME}", local_dir=FOLDER, **patterns)

# By default a picture is enlarged and cut into 17 tiles. One tile holds all of a PAIRS picture.
path = FOLDER / "preprocessor_config.json"
settings = json.loads(path.read_text())
path.write_text(json.dumps({**settings, "do_image_splitting": False, "size": {"longest_edge": 512}}))
