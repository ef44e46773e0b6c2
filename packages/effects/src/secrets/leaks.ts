import { findSecrets } from "./find.js";
import type { Secret } from "./secret.js";

const MADE_UP = /abcde|12345|test|fake|dummy|sample|secret|passw|token|(.{1,8})\1{3}/i;

/** A token with no expiry and no role is one of the samples that manuals print. */
function isSampleJwt(token: string): boolean {
  const claims = (token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
  return claims.length % 4 === 1 || !/"(?:exp|role)"/.test(atob(claims));
}

/** Redaction errs towards hiding. An alert must not, or every manual's sample password would raise one. */
export function isLeak({ kind, start, end, recognised }: Secret, text: string): boolean {
  const value = text.slice(start, Math.min(end, start + 8192));
  if (kind === "jwt") return !isSampleJwt(value);
  if (kind === "private-key") return value.length >= 60;
  if (recognised) return !MADE_UP.test(value.slice(8));
  if (MADE_UP.test(value) || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  if (kind === "url-password")
    return value.length >= 10 && !/^@(?:localhost|127\.|[\w.]*example)/.test(text.slice(end, end + 80));
  const lead = text.slice(Math.max(0, start - 100), start);
  // As an env file, a credentials file or `env` prints it, with or without line numbers.
  const setting =
    /(?:^|\n|\\n)(?:\s*\d+\W\s*)?(?:export )?(?:[A-Z][A-Z\d_]*=["']?|aws_\w+ ?= ?|\S+:_authToken=)$/.test(
      lead,
    );
  return setting && value.length >= 10;
}

/** A long value of letters and digits in no order, assigned to a secret's name in code or settings. */
export function looksIssued({ kind, start, end }: Secret, text: string): boolean {
  const value = text.slice(start, Math.min(end, start + 512));
  return (
    kind === "assignment" &&
    /^(?=(?:\D*\d){3})(?=.*[a-z])[\w+/=-]{20,}$/i.test(value) &&
    !MADE_UP.test(value) &&
    !/[a-z]{3}[-_/][a-z]{3}/.test(value)
  );
}

export function findLeaks(text: string): Secret[] {
  return findSecrets(text).filter((secret) => isLeak(secret, text));
}
