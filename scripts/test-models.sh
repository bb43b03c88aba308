#!/usr/bin/env bash
# Installs real models and their servers under .cache, and audits them. Arguments go to jest.
set -euo pipefail
cd "$(dirname "$0")/.."

venv=.cache/real-models
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check -r test/real-models/requirements.txt
HF_HUB_DISABLE_TELEMETRY=1 "$venv/bin/python" test/real-models/fetch-models.py
[ -d .cache/judge/node_modules/@huggingface/transformers ] || npm run install:judge

npm test -- --config test/real-models/jest.config.js "$@"
