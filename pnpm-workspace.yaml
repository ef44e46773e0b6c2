packages:
  - packages/*
  - apps/*
  - tooling/*
  - examples/*

# Exact versions: the newest release of several of these needs Node 22.
catalog:
  "@ai-sdk/amazon-bedrock": 4.0.186
  "@ai-sdk/anthropic": 3.0.146
  "@ai-sdk/azure": 3.0.128
  "@ai-sdk/openai": 3.0.141
  "@ai-sdk/openai-compatible": 2.0.92
  "@ai-sdk/provider": 3.0.19
  "@arethetypeswrong/cli": 0.18.5
  "@cfworker/json-schema": 4.6.0
  "@clack/prompts": 1.9.1
  "@copilotkit/aimock": 1.44.0
  "@discordjs/rest": 2.6.3
  "@discordjs/ws": 2.0.4
  "@hono/node-server": 2.1.13
  "@humanwhocodes/momoa": 3.3.15
  "@larksuiteoapi/node-sdk": 1.74.0
  "@lezer/common": 1.5.7
  "@lezer/python": 1.1.21
  "@modelcontextprotocol/client": 2.6.0
  "@modelcontextprotocol/conformance": 0.1.16
  "@modelcontextprotocol/sdk": 1.32.3
  "@modelcontextprotocol/server": 2.6.0
  "@modelcontextprotocol/server-everything": 2026.8.31
  "@modelcontextprotocol/server-filesystem": 2026.8.31
  "@opentelemetry/api": 1.9.1
  "@opentelemetry/core": 2.12.2
  "@opentelemetry/exporter-trace-otlp-http": 0.223.3
  "@opentelemetry/resources": 2.12.2
  "@opentelemetry/sdk-trace-base": 2.12.2
  "@preact/signals": 2.12.0
  "@slack/socket-mode": 3.2.0
  "@slack/web-api": 8.8.0
  "@types/better-sqlite3": 9.6.0
  "@types/cross-spawn": 6.0.6
  "@types/html-to-text": 9.0.4
  "@types/pg": 8.23.1
  "@types/picomatch": 4.0.3
  "@types/proper-lockfile": 4.1.4
  "@types/write-file-atomic": 4.0.3
  "@types/ws": 8.18.2
  "@valibot/to-json-schema": 1.8.1
  "@wecom/aibot-node-sdk": 1.0.7
  ai: 6.0.347
  axe-core: 4.14.1
  better-sqlite3: 12.11.1
  cc-safety-net: 2.4.5
  commander: 14.0.3
  croner: 11.2.1
  cross-spawn: 7.0.6
  diff: 8.0.4
  dingtalk-stream: 2.1.5
  drizzle-orm: 0.45.4
  eventsource-parser: 3.1.2
  grammy: 1.46.0
  hono: 4.13.28
  html-to-text: 10.0.1
  imapflow: 2.10.2
  jsonc-parser: 3.3.1
  lossless-json: 4.3.3
  lru-cache: 11.6.9
  mammoth: 1.13.1
  marked: 18.4.5
  meriyah: 7.4.5
  openai: 6.30.1
  nodemailer: 11.4.1
  pg: 8.23.1
  picomatch: 4.0.7
  playwright-core: 1.66.1
  postal-mime: 4.2.1
  preact: 10.29.8
  proper-lockfile: 4.1.2
  publint: 0.3.25
  smol-toml: 1.9.1
  smtp-server: 3.21.7
  telegram-test-api: 4.2.1
  unbash: 6.0.6
  undici: ^7.30.5
  unpdf: 1.7.0
  uplot: 1.6.32
  valibot: 1.6.0
  vite: 8.4.6
  wouter-preact: 3.11.1
  write-file-atomic: 6.0.0
  ws: 8.23.4
  yaml: 2.9.1

catalogMode: strict

engineStrict: true

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

overrides:
  # Later releases, which the MCP conformance suite pulls in, need Node 22.
  "@octokit/request": 10.0.8
  # 5.1 needs Node 22.
  knip>strip-json-comments: 5.0.3
saveExact: true

# Its script only prints advice.
ignoredBuiltDependencies:
  - protobufjs
