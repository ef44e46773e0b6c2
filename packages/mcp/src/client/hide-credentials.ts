import { scrub } from "@clawsentry/common";
import type { Fetch } from "./types.js";

/** Shorter values are settings, such as a version, and would match ordinary words. */
const MIN_LENGTH = 8;

/** A server's refusal may quote the credential that it refuses, and its text goes on to a model. */
export function hidingCredentials(fetch: Fetch, ownHeaders: readonly string[]): Fetch {
  return async (url, init) => {
    const response = await fetch(url, init);
    if (response.status < 400) return response;
    const sent = new Headers(init?.headers);
    const credentials = ["authorization", ...ownHeaders]
      .map((name) => (sent.get(name) ?? "").replace(/^\w+ +/, ""))
      .filter((value) => value.length >= MIN_LENGTH);
    if (credentials.length === 0) return response;
    const text = scrub(await response.text(), credentials);
    const { status, statusText, headers } = response;
    return new Response(text, { status, statusText, headers: [...headers] });
  };
}
