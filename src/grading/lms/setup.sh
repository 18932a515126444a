#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
install() { apt-get install -y --no-install-recommends "$@"; }
apt-get update
install g++ python3 bubblewrap
install openjdk-21-jdk-headless || install default-jdk-headless
