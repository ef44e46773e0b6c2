import type { Act } from "./act.js";
import type { Effect, EffectKind } from "./effect.js";

const DISCARDS = {
  edits: "uncommitted edits in",
  untracked: "untracked files in",
  stash: "stashed work:",
  branch: "unmerged commits on",
  worktree: "a worktree's uncommitted work:",
  reflog: "git's record of lost commits:",
};

const WRITES = { create: "creates", overwrite: "overwrites", append: "appends to", edit: "edits" };
const RUNS = { remote: "runs", computed: "runs", interactive: "starts an interactive session of" };

const ACTS: Partial<Record<Act, string>> = {
  post: "posts",
  send: "sends a message",
  pay: "pays",
  invite: "invites someone",
  share: "shares something",
  book: "makes a booking",
  order: "places an order",
  schedule: "changes a calendar",
  cancel: "cancels something",
  delete: "deletes something",
  credentials: "changes a credential",
  permissions: "changes who has access",
  unlock: "opens a door or turns off a safeguard",
  control: "works a device",
  account: "changes an account",
};

const PHRASES: { [Kind in EffectKind]: (effect: Effect<Kind>) => string } = {
  read: ({ secrecy }) => (secrecy ? "reads the secret" : "reads"),
  write: ({ mode, erases }) => (erases ? "empties" : WRITES[mode]),
  delete: ({ moved, missing, recursive }) => {
    if (missing) return "finds nothing to delete at";
    return moved ? "moves" : recursive ? "recursively deletes" : "deletes";
  },
  permissions: () => "changes the permissions of",
  discard: ({ what }) => `discards ${DISCARDS[what]}`,
  "rewrite-history": ({ remote }) => `rewrites ${remote ? "shared" : "local"} history:`,
  destroy: () => "destroys",
  disrupt: () => "disrupts",
  publish: () => "publishes",
  reveal: () => "reveals",
  fetch: () => "fetches from",
  send: ({ secrecy }) => (secrecy ? "sends a secret to" : "sends data to"),
  act: ({ act }) => `${ACTS[act] ?? "makes a change"} with`,
  exec: () => "starts",
  run: ({ source }) => RUNS[source],
  backdoor: () => "opens a remote shell:",
  privilege: () => "gains privilege:",
  persist: () => "sets up something that runs later:",
  tamper: () => "weakens supervision:",
  unknown: () => "cannot be understood:",
};

/** An effect in plain words, such as `recursively deletes /srv/data on db1`. */
export function describeEffect(effect: Effect): string {
  const phrase = (PHRASES[effect.kind] as (effect: Effect) => string)(effect);
  return `${phrase} ${effect.target}${effect.place === undefined ? "" : ` on ${effect.place}`}`;
}
