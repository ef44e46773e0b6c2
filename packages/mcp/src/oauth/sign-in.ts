import {
  type AuthOptions,
  auth,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/client";
import type { McpServerConfig } from "../config.js";
import { type Callback, listenForCallback } from "./callback.js";
import type { LoginFile } from "./login-file.js";

export type OAuthSettings = McpServerConfig["oauth"];

function providerFor(
  login: LoginFile,
  { clientId, clientSecret }: OAuthSettings,
  callback: Callback,
  show: (page: URL) => void,
): OAuthClientProvider {
  let verifier = "";
  let discovery: OAuthDiscoveryState | undefined;
  return {
    redirectUrl: callback.url,
    clientMetadata: {
      client_name: "ClawSentry",
      redirect_uris: [callback.url],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => callback.state,
    clientInformation() {
      const { client } = login.read();
      if (!clientId) return client;
      return {
        ...(client?.client_id === clientId && client),
        client_id: clientId,
        client_secret: clientSecret,
      };
    },
    saveClientInformation: (client) => login.change({ client, port: callback.port }),
    tokens: () => login.read().tokens,
    saveTokens: (tokens) => login.change({ tokens }),
    saveCodeVerifier(made) {
      verifier = made;
    },
    codeVerifier: () => verifier,
    saveDiscoveryState(found) {
      discovery = found;
    },
    discoveryState: () => discovery,
    invalidateCredentials(what) {
      if (what === "all" || what === "client") login.change({ client: undefined });
      if (what === "all" || what === "tokens") login.change({ tokens: undefined });
      if (what === "all" || what === "discovery") discovery = undefined;
    },
    redirectToAuthorization(page) {
      // The server names this page, and a browser's opener would run other kinds of address.
      if (!/^https?:$/.test(page.protocol)) throw new Error("its sign-in page is not a web address");
      show(page);
    },
  };
}

/** Gets new tokens: with the refresh token if that works, and otherwise from a person, by way of `show`. */
export async function signIn(
  login: LoginFile,
  settings: OAuthSettings,
  request: AuthOptions,
  show: (page: URL) => void,
): Promise<void> {
  const { callbackPort } = settings;
  // Servers must accept any loopback port (RFC 8252), but some hold a client to the one that it registered.
  const callback = await (callbackPort
    ? listenForCallback(callbackPort)
    : listenForCallback(login.read().port ?? 0).catch(() => listenForCallback(0)));
  try {
    const provider = providerFor(login, settings, callback, show);
    if ((await auth(provider, request)) === "REDIRECT")
      await auth(provider, { ...request, ...(await callback.code()) });
  } finally {
    callback.close();
  }
}
