#!/usr/bin/env bash
# Installs the real coding agents that the system tests run, outside the checkout.
set -euo pipefail

dir="${CLAWSENTRY_TEST_AGENTS:-/var/tmp/clawsentry-test-agents}"
packages=(
  @anthropic-ai/claude-code@2.1.358
  @openai/codex@0.177.4
  @google/gemini-cli@0.72.0
  @github/copilot@1.0.102
  opencode-ai@1.19.5
  @moonshot-ai/kimi-code@2.11.1
  openclaw@2026.9.6
)
# Kimi Code and OpenClaw need a newer Node than ClawSentry does.
node=24.16.0

# The tests give each agent a network of its own, with loopback alone.
if ! command -v ip >/dev/null || ! command -v unshare >/dev/null || ! command -v setpriv >/dev/null ||
  ! command -v curl >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq iproute2 util-linux curl
fi

if [ "$(cat "$dir/installed" 2>/dev/null)" != "${packages[*]} $node" ]; then
  mkdir -p "$dir"
  if [ "$("$dir/node/bin/node" --version 2>/dev/null)" != "v$node" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Install micromamba, or unpack Node $node so that $dir/node/bin/node runs." >&2
      exit 1
    fi
    micromamba create --quiet --yes --prefix "$dir/node" --override-channels -c conda-forge "nodejs=$node"
  fi
  npm install --prefix "$dir" --ignore-scripts --no-audit --no-fund --loglevel=error "${packages[@]}"
  # Each of these finishes its own installation when first run, which the tests' user may not do.
  for agent in copilot openclaw; do
    env -i HOME="$dir/home" COPILOT_PKG_CACHE_HOME="$dir/copilot" COPILOT_OFFLINE=true \
      PATH="$dir/node/bin:/usr/bin:/bin" "$dir/node_modules/.bin/$agent" --help >/dev/null
  done
  chmod -R a+rX "$dir"
  echo "${packages[*]} $node" >"$dir/installed"
fi
