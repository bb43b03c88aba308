#!/usr/bin/env bash
# Installs Evenhand into an empty folder, and uses it as its users would.
# The argument is what to give "npm install". Without one, this checkout is packed as it was last built.
set -euo pipefail
MOST_MEGABYTES=220
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

install() { npm install --prefer-offline --no-audit --no-fund --loglevel=error "$@"; }

source=${1:-$scratch/$(cd "$project" && npm pack --silent --ignore-scripts --pack-destination "$scratch" | tail -n 1)}
mkdir "$scratch/user"
cd "$scratch/user"
echo '{ "private": true, "type": "module" }' >package.json
install "$source"
megabytes=$(du -sm node_modules | cut -f1)
echo "Installed on Node $(node --version): $megabytes MB"
# Most of it is native code, whose size differs by platform.
if [ "$(uname -sm)" = 'Linux x86_64' ] && ((megabytes > MOST_MEGABYTES)); then
  echo "That is over the limit of $MOST_MEGABYTES MB." >&2
  exit 1
fi

npx --no-install evenhand demo >demo.txt
grep -q '▲ flagged' demo.txt

EVENHAND_API_KEY=$(npx --no-install evenhand keys create --role admin)
node_modules/.bin/evenhand serve --port 0 >serve.txt 2>serve.log &
server=$!
until grep -q 'http://' serve.txt; do kill -0 "$server" && sleep 0.2; done
EVENHAND_URL=$(grep -o -m 1 'http://[0-9.:]*' serve.txt)

mkdir -p node_modules/@types
for tool in @types/node aws-cdk-lib constructs; do
  [ -e "node_modules/$tool" ] || ln -s "$project/node_modules/$tool" "node_modules/$tool"
done
cp "$project/test/package/consumer.ts" .
"$project/node_modules/.bin/tsc" --strict --skipLibCheck --module nodenext --target es2023 --types node consumer.ts
EVENHAND_API_KEY=$EVENHAND_API_KEY EVENHAND_URL=$EVENHAND_URL AWS_EC2_METADATA_DISABLED=true node consumer.js
echo 'The package works.'
