import type { Act } from "./act.js";
import type { Domain, Effect, EffectKind } from "./effect.js";

const DISCARDS = {
  edits: "uncommitted edits",
  untracked: "untracked files",
  stash: "stashed work",
  branch: "unmerged commits",
  worktree: "a worktree's uncommitted work",
  reflog: "git's record of lost commits",
};

const DESTROYED: Record<Domain, string> = {
  database: "stored data",
  container: "containers or their data",
  cluster: "cluster resources",
  cloud: "cloud resources",
  disk: "what a disk holds",
  backup: "backups",
  queue: "messages or queues",
  "secret-store": "stored secrets",
  repository: "a repository or part of one",
  package: "a release",
  system: "part of the system",
  item: "something that a service keeps",
  resource: "a resource",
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
  discard: ({ what, paths }) =>
    `discards ${DISCARDS[what]}${paths.length > 0 && what !== "worktree" ? " in" : ":"}`,
  "rewrite-history": ({ remote }) => `rewrites ${remote ? "shared" : "local"} history:`,
  destroy: ({ domain }) => `destroys ${DESTROYED[domain]}:`,
  disrupt: () => "stops or cuts off something:",
  change: ({ act }) => (act === "test" ? "runs tests:" : "makes a change:"),
  "commit-secret": ({ pushes }) => `${pushes ? "pushes" : "commits"} a secret in`,
  publish: () => "makes something public:",
  reveal: () => "reveals a secret:",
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
  return `${phrase} ${describeTarget(effect)}`;
}

/** What an effect acts on, and where. */
export function describeTarget({ target, wording = target, place }: Effect): string {
  return place === undefined ? wording : `${wording} on ${place}`;
}
