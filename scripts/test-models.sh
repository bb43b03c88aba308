#!/usr/bin/env bash
# Installs real models and their servers under .cache, and audits them. Arguments go to jest.
# With `language-model` as the first, it installs only what those tests need, which leaves out PyTorch.
set -euo pipefail
cd "$(dirname "$0")/.."
export HF_HUB_DISABLE_TELEMETRY=1

llama=$PWD/.cache/llama
server=${EVENHAND_TEST_LLAMA_SERVER:-$(command -v llama-server || echo "$llama/bin/llama-server")}
if ! command -v "$server" >/dev/null; then
  if [ -n "${EVENHAND_TEST_LLAMA_SERVER:-}" ] || ! command -v micromamba >/dev/null; then
    echo "There is no $server. Put llama.cpp's llama-server or micromamba on PATH, or give its path in EVENHAND_TEST_LLAMA_SERVER." >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$llama" --channel conda-forge 'llama.cpp=9222=cpu*'
fi
export EVENHAND_TEST_LLAMA_SERVER=$server

venv=.cache/real-models
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
install() { "$venv/bin/pip" install --quiet --disable-pip-version-check -r "test/real-models/$1"; }

install requirements-language.txt
"$venv/bin/python" test/real-models/fetch-language-models.py
if [ "${1:-}" != language-model ]; then
  install requirements.txt
  "$venv/bin/python" test/real-models/fetch-vision-model.py
  [ -d .cache/judge/node_modules/@huggingface/transformers ] || npm run install:judge
fi

npm test -- --config test/real-models/jest.config.js "$@"
