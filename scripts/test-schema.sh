#!/usr/bin/env bash
# Installs Schemathesis under .cache, and runs it against "evenhand serve". Arguments go to "schemathesis run".
set -euo pipefail
cd "$(dirname "$0")/.."

VERSION=4.32.5
venv=$PWD/.cache/schemathesis

if ! "$venv/bin/pip" show schemathesis 2>/dev/null | grep -x "Version: $VERSION" >/dev/null; then
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "schemathesis==$VERSION"
fi

node --import tsx scripts/build.ts
PATH=$venv/bin:$PATH node --import tsx scripts/test-schema.ts "$@"
