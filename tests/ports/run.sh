#!/usr/bin/env bash
# Builds the game for each system, and checks them against each other. `./run test ports` installs
# what it needs, and calls it. Screenshots are left in build/ports/screenshots.
set -euo pipefail
cd "$(dirname "$0")/../.."

packaging/web/build.sh
packaging/windows/build.sh
tests/ports/evaluation_order.sh
python3 -m unittest discover --verbose --start-directory tests/ports --pattern '*_test.py'
node --test --test-reporter=spec tests/ports/browser_test.mjs
node tests/ports/web_benchmark.mjs
