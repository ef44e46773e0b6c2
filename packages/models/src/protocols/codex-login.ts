import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { writePrivate } from "@clawsentry/common/files";
import * as v from "valibot";
import { ModelError } from "../errors.js";
import type { ModelOptions } from "../types.js";

const TOKEN_URL = "https://auth.openai.com/oauth/token";
/** The public OAuth client that `codex login` signs in as. */
const CLIENT_ID = "app_EMoamEEZ73f0CkXaXp7hrann";
const RENEWAL_TIMEOUT_MS = 30_000;

const Login = v.looseObject({
  tokens: v.looseObject({ access_token: v.string(), refresh_token: v.string(), account_id: v.string() }),
});
const Renewal = v.object({
  access_token: v.string(),
  refresh_token: v.optional(v.string()),
  id_token: v.optional(v.string()),
});

/** The tokens that `codex login` stored. The file is read each time, since Codex renews them too. */
export function codexLogin({ authFile, codexHome, tokenUrl = TOKEN_URL }: ModelOptions) {
  const file = authFile ?? join(codexHome || join(homedir(), ".codex"), "auth.json");
  let renewing: Promise<void> | undefined;

  async function read() {
    try {
      return v.parse(Login, JSON.parse(await readFile(file, "utf8")));
    } catch {
      throw new ModelError("config", `${file} holds no ChatGPT login. Run \`codex login\` first.`);
    }
  }

  async function renewOnce(refused: string) {
    const login = await read();
    if (login.tokens.access_token !== refused) return;
    const response = await fetch(tokenUrl, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({
        client_id: CLIENT_ID,
        grant_type: "refresh_token",
        refresh_token: login.tokens.refresh_token,
      }),
      signal: AbortSignal.timeout(RENEWAL_TIMEOUT_MS),
    });
    if (response.status >= 500) throw new ModelError("server", "The ChatGPT login could not be renewed.");
    if (!response.ok) throw new ModelError("auth", "The ChatGPT login has expired. Run `codex login` again.");
    const tokens = { ...login.tokens, ...v.parse(Renewal, await response.json()) };
    writePrivate(file, JSON.stringify({ ...login, tokens, last_refresh: new Date().toISOString() }, null, 2));
  }

  return {
    tokens: async () => (await read()).tokens,
    /** A refresh token works once, so calls that were refused together share one renewal. */
    renew(refused: string): Promise<void> {
      renewing ??= renewOnce(refused).finally(() => {
        renewing = undefined;
      });
      return renewing;
    },
  };
}
