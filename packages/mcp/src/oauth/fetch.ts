import { messageOf } from "@clawsentry/common";
import { extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import type { Fetch, SignIn } from "../client/types.js";
import { UnreachableError } from "../safe-fetch/errors.js";
import { loginFile } from "./login-file.js";
import { type OAuthSettings, signIn } from "./sign-in.js";

const MAX_TRIES = 3;
const AUTH_TIMEOUT_MS = 30_000;

/** By folder and server, the sign-in that is under way. All requests and connections share it. */
const underWay = new Map<string, { done: Promise<void>; shown: Promise<void> }>();

/** A `fetch` for one MCP server, which sends its OAuth token, and gets a new one when the server asks. */
export function signedInFetch(
  fetch: Fetch,
  server: URL,
  settings: OAuthSettings,
  { folder, show, waits }: SignIn,
): Fetch {
  const login = loginFile(folder, server);
  const key = `${folder} ${server}`;
  // Not the server's headers: they are not for whoever it names to sign people in.
  const fetchFn: Fetch = (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(AUTH_TIMEOUT_MS) });

  function begin(refusal: Response) {
    const { resourceMetadataUrl, scope: asked } = extractWWWAuthenticateParams(refusal);
    const lacksScope = refusal.status === 403;
    const scopes = [settings.scope, lacksScope && login.read().tokens?.scope, asked].flatMap((each) =>
      each ? each.split(" ") : [],
    );
    const scope = [...new Set(scopes)].join(" ") || undefined;
    const request = {
      serverUrl: server,
      resourceMetadataUrl,
      scope,
      fetchFn,
      forceReauthorization: lacksScope,
    };
    let onShown = () => {};
    const shown = new Promise<void>((resolve) => {
      onShown = resolve;
    });
    const done = signIn(login, settings, request, (page) => {
      show(page, server);
      onShown();
    }).finally(() => underWay.delete(key));
    underWay.set(key, { done, shown });
    return { done, shown };
  }

  async function renew(refusal: Response): Promise<void> {
    const { done, shown } = underWay.get(key) ?? begin(refusal);
    const isPending = await Promise.race([done, ...(waits ? [] : [shown.then(() => true)])]).catch(
      (cause) => {
        throw new UnreachableError(`cannot sign in to ${server.host}: ${messageOf(cause)}`, { cause });
      },
    );
    if (isPending) throw new UnreachableError(`${server.host} waits for its owner to sign in`);
  }

  return async (url, init) => {
    if (new URL(url).origin !== server.origin) return fetch(url, init);
    for (let tries = 1; ; tries++) {
      const token = login.read().tokens?.access_token;
      const headers = new Headers(init?.headers);
      if (token) headers.set("authorization", `Bearer ${token}`);
      const response = await fetch(url, { ...init, headers: [...headers] });
      const asksForToken =
        response.status === 401 ||
        (response.status === 403 && extractWWWAuthenticateParams(response).error === "insufficient_scope");
      if (!asksForToken || tries === MAX_TRIES) return response;
      await response.body?.cancel();
      if (login.read().tokens?.access_token === token) await renew(response);
    }
  };
}
