import { signal } from "@preact/signals";

const KEY = "clawsentry.token";
/** Changes at each sign-out. A tab that holds an older value is signed out, even if it slept through that. */
const SIGN_OUTS = "clawsentry.sign-outs";

function stored(): string {
  const latest = localStorage.getItem(SIGN_OUTS) ?? "";
  if ((sessionStorage.getItem(SIGN_OUTS) ?? "") !== latest) {
    sessionStorage.clear();
    sessionStorage.setItem(SIGN_OUTS, latest);
  }
  return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "";
}

/** Empty for a gateway that runs with no authentication. */
export const token = signal(stored());

/** Why the sign-in page shows, while it does. */
export const signedOut = signal<"no-token" | "refused" | undefined>(undefined);

/** Takes in what other tabs have done. */
export function currentToken(): string {
  const kept = stored();
  if (kept !== token.peek()) {
    signedOut.value = kept ? undefined : "no-token";
    token.value = kept;
  }
  return kept;
}
addEventListener("storage", currentToken);
addEventListener("pageshow", currentToken);

/** Other programs may later serve this local address, so by default the token ends with the tab. */
export function keepToken(value: string, remember: boolean): void {
  sessionStorage.removeItem(KEY);
  (remember ? localStorage : sessionStorage).setItem(KEY, value);
  currentToken();
  signedOut.value = undefined;
}

/** Forgets a token that the gateway refused, and no other. */
export function dropToken(refused: string): void {
  for (const storage of [sessionStorage, localStorage]) {
    if (storage.getItem(KEY) === refused) storage.removeItem(KEY);
  }
  if (!currentToken()) signedOut.value = refused ? "refused" : "no-token";
}

/** In every tab of this browser. */
export function signOut(): void {
  localStorage.removeItem(KEY);
  localStorage.setItem(SIGN_OUTS, String(Math.random()));
  currentToken();
}
