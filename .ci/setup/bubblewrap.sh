#!/usr/bin/env bash
# The sandbox of the local agent's shell.
set -euo pipefail

command -v bwrap >/dev/null || { apt-get update -qq && apt-get install -y -qq bubblewrap; }
