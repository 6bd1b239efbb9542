#!/usr/bin/env bash
# Made this folder's data, and runs on release 0.2.0 alone: make.sh CHECKOUT
# CHECKOUT is commit 5375852 with its own .venv. The rest of tests/compatibility/ must be as when this folder was added.
# offered.json came from `python -m tests.compatibility.offered FOLDER` in that checkout, and plugin/auction.py from
# its docs/plugins.md.
set -euo pipefail
folder=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1 HYPOTHESIS_STORAGE_DIRECTORY=$scratch
cd "$1"
PYTHONPATH=. .venv/bin/python "$folder/find_choices.py" "$scratch"
PYTHONPATH=. .venv/bin/python "$folder/find_choices.py" "$scratch" tests/games
PYTHONPATH=$folder/../../.. .venv/bin/python "$folder/record_choices.py" "$scratch" "$folder"
PYTHONPATH=$folder/../../.. .venv/bin/python "$folder/make_database.py" "$folder"
