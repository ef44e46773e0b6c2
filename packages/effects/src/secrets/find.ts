import { assignments } from "./assignments.js";
import { pipedPasswords, shortOptions, sqlPasswords } from "./commands.js";
import { keyFormats, secretUrls } from "./formats.js";
import { kubernetesSecrets, layouts } from "./layouts.js";
import { encodedPrivateKeys, privateKeys } from "./private-keys.js";
import type { Secret } from "./secret.js";
import { cookies, headers, urlPasswords } from "./web.js";

const DETECTORS = [
  keyFormats,
  secretUrls,
  privateKeys,
  encodedPrivateKeys,
  assignments,
  urlPasswords,
  headers,
  cookies,
  pipedPasswords,
  shortOptions,
  sqlPasswords,
  layouts,
  kubernetesSecrets,
].map(({ hint, exactCase = false, find }) => ({ hint: new RegExp(hint), exactCase, find }));

const anyHint = (exactCase: boolean) =>
  new RegExp(DETECTORS.flatMap((each) => (each.exactCase === exactCase ? each.hint.source : [])).join("|"));

/** These two passes clear nearly every short text. Through a long one, each hint alone skips along faster. */
const [ANY_EXACT_HINT, ANY_LOWER_HINT] = [anyHint(true), anyHint(false)];
const SHORT_TEXT = 96;

/** A call's text is searched for the session's memory, for the call's own secrets, and for its record. */
let lastClean = "";
const MAX_KEPT_CLEAN = 128 * 1024;

/** The secrets in a text, in order and without overlaps. Time grows linearly with the text. */
export function findSecrets(text: string): Secret[] {
  if (text === lastClean) return [];
  const lower = text.toLowerCase();
  if (text.length < SHORT_TEXT && !ANY_EXACT_HINT.test(text) && !ANY_LOWER_HINT.test(lower)) return [];
  const found: Secret[] = [];
  for (const { hint, exactCase, find } of DETECTORS)
    if (hint.test(exactCase ? text : lower)) find(text, found);
  if (found.length === 0 && text.length <= MAX_KEPT_CLEAN) lastClean = text;
  return inOrder(found);
}

/** Sorts secrets, and joins those that overlap. */
export function inOrder(found: Secret[]): Secret[] {
  found.sort((a, b) => a.start - b.start);
  const merged: Secret[] = [];
  for (const secret of found) {
    const last = merged.at(-1);
    if (!last || secret.start >= last.end) merged.push(secret);
    else {
      last.end = Math.max(last.end, secret.end);
      if (secret.recognised && !last.recognised) Object.assign(last, { kind: secret.kind, recognised: true });
    }
  }
  return merged;
}
