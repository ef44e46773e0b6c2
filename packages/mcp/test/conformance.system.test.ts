import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const cwd = fileURLToPath(new URL("peers", import.meta.url));

// Not `2025-03-26-oauth-metadata-backcompat`: its server names another issuer than itself, which RFC 8414 has a client refuse.
const OAUTH = [
  "metadata-default",
  "metadata-var1",
  "metadata-var2",
  "metadata-var3",
  "scope-from-www-authenticate",
  "scope-from-scopes-supported",
  "scope-omitted-when-undefined",
  "scope-step-up",
  "scope-retry-limit",
  "token-endpoint-auth-basic",
  "token-endpoint-auth-post",
  "token-endpoint-auth-none",
  "pre-registration",
  "2025-03-26-oauth-endpoint-fallback",
  "resource-mismatch",
].map((name) => `auth/${name}`);

it.each(["initialize", "tools_call", "elicitation-sep1034-client-defaults", "sse-retry", ...OAUTH])(
  "passes the conformance scenario %s",
  // `sse-retry` times a reconnection, which a busy machine can delay.
  { retry: 2 },
  async (scenario) => {
    const args = [
      "conformance.mjs",
      "client",
      "--command",
      "node conformance-client.mjs",
      "--scenario",
      scenario,
    ];
    const printed = await new Promise((resolve) =>
      execFile(process.execPath, args, { cwd }, (_error, stdout, stderr) => resolve(stdout + stderr)),
    );
    expect(printed).toMatch(/OVERALL: PASSED/);
  },
);
