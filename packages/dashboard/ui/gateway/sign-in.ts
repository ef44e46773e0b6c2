import { signal } from "@preact/signals";
import { currentToken, keepToken, signedOut } from "./token.js";

const TIMEOUT_MS = 10_000;

/** A link's token was not taken, and the earlier sign-in stands. */
export const linkIgnored = signal(false);

/** Undefined when the gateway does not say. */
async function isAccepted(value: string): Promise<boolean | undefined> {
  // What cannot go in a header cannot be the token.
  if (!/^[!-~]+$/.test(value)) return false;
  const response = await fetch("/ahp/access", {
    headers: { authorization: `Bearer ${value}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  return response?.status === 401 ? false : response?.ok || undefined;
}

/** A token takes the place of another only once the gateway has accepted it. */
export async function signIn(value: string, remember = false): Promise<void> {
  const accepted = await isAccepted(value);
  const signedIn = currentToken() !== "";
  linkIgnored.value = signedIn && !accepted;
  if (accepted ?? !signedIn) keepToken(value, remember);
  else if (!signedIn) signedOut.value = "refused";
}

export function tokenInLink({ search, hash }: URL): string | undefined {
  // A plus in a token is a plus, not a space.
  const read = (part: string) => new URLSearchParams(part.slice(1).replaceAll("+", "%2B")).get("token");
  return read(hash) ?? read(search) ?? undefined;
}

/** Signs in by the link that the gateway prints, and keeps the token out of the address bar. */
export async function takeTokenFromAddress(): Promise<void> {
  const address = new URL(location.href);
  const given = tokenInLink(address);
  if (given === undefined) return;
  address.searchParams.delete("token");
  history.replaceState(null, "", address.pathname + address.search);
  if (given && given !== currentToken()) await signIn(given);
}
