import {
  type FileFact,
  type FileMemory,
  KnownFiles,
  OBSCURED,
  originsOf,
  withVersion,
} from "@clawsentry/effects";
import { findSecrets, forgetKnown, redact, secretsOf } from "@clawsentry/effects/secrets";
import type { SessionState } from "../state.js";

/** Paths in the order that they were first seen, as numbered entries, so that adding one rewrites little. */
interface Queue {
  head: number;
  tail: number;
  characters: number;
}

const QUEUE_KEY = "files";
/** A download can be named after its whole URL, token and all. */
export const storedPath = (path: string): string => (path.includes("=") ? redact(path, []) : path);
const factKey = (path: string): string => `file:${storedPath(path)}`;
const slotKey = (slot: number): string => `files:${slot}`;

const MAX_FILES = 512;
const MAX_PATH_LENGTH = 1024;
const MAX_FILE_CHARACTERS = 64 * 1024;
const MAX_TOTAL_CHARACTERS = 1024 * 1024;

export function fileMemory(state: SessionState): FileMemory {
  return {
    get: (path) => state.get(factKey(path)) as FileFact | undefined,
    *paths() {
      const { head = 0, tail = 0 } = (state.get(QUEUE_KEY) as Queue | undefined) ?? {};
      for (let slot = head; slot < tail; slot++) {
        const path = state.get(slotKey(slot));
        if (typeof path === "string") yield path;
      }
    },
  };
}

function storable(fact: FileFact, command: string): FileFact {
  const { content } = fact;
  if (content === undefined) return fact;
  if (content.length > MAX_FILE_CHARACTERS) return { ...fact, content: OBSCURED + originsOf(content) };
  // Most files are written by a here-document, which need not be searched twice.
  if (command.includes(`\n${content}`) && findSecrets(command).length === 0) return fact;
  const found = findSecrets(content);
  // Where a secret's value turns up again it may be a program or a target, so there it is unknown.
  const clean =
    found.length > 0
      ? forgetKnown(redact(content, []), secretsOf([content, command]))
      : forgetKnown(content, secretsOf(command));
  // Words that were taken for a passphrase could be a command, so the script counts as partly unseen.
  const hidesWords = found.some(({ kind }) => kind === "passphrase");
  return { ...fact, content: hidesWords ? clean + OBSCURED : clean };
}

/**
 * Remembers what a call does to files. A call that was stopped may yet be run by a person's leave, so
 * where its secrets and downloads would go is remembered, but nothing that could make a later call pass.
 */
export function rememberFiles(
  state: SessionState,
  changes: ReadonlyMap<string, FileFact>,
  runs: boolean,
  command = "",
): void {
  if (changes.size === 0) return;
  const queue = { head: 0, tail: 0, characters: 0, ...(state.get(QUEUE_KEY) as Queue | undefined) };
  for (const [path, change] of changes) {
    const before = state.get(factKey(path)) as FileFact | undefined;
    const fact = runs ? storable(change, command) : withOrigins(before, change);
    if (!fact || path.length > MAX_PATH_LENGTH) continue;
    if (!before) state.set(slotKey(queue.tail++), storedPath(path));
    queue.characters += (fact.content?.length ?? 0) - (before?.content?.length ?? 0);
    state.set(factKey(path), fact);
  }
  forgetOldest(state, queue);
  state.set(QUEUE_KEY, queue);
}

/** What comparing the disk has shown. Paths are absolute. */
export interface ObservedFiles {
  /** The outermost files and folders that a call made. */
  created?: readonly string[];
  /** Files that a call changed, with git's id for what each held before. */
  edited?: readonly { path: string; was: string }[];
  /** What a call gave a new name, which is worth as much as it was before. */
  moved?: readonly { from: string; to: string }[];
  /** What was made or changed between the session's calls, so by someone else. */
  foreign?: readonly string[];
}

/** Remembers whose files are whose, whichever program made them. */
export function rememberObserved(
  state: SessionState,
  { created = [], edited = [], moved = [], foreign = [] }: ObservedFiles,
): void {
  const known = new KnownFiles(fileMemory(state));
  for (const path of created) known.set(path, { ...known.get(path), created: true });
  for (const { path, was } of edited) {
    const fact = known.get(path);
    if (!known.isOwn(path)) known.set(path, { ...fact, versions: withVersion(fact?.versions, was) });
  }
  for (const { from, to } of moved) {
    if (!known.isOwn(from)) known.set(to, { ...known.get(to), origin: known.get(to)?.origin ?? from });
  }
  for (const path of foreign) {
    const fact = known.get(path);
    if (known.isOwn(path)) known.set(path, { ...fact, created: false, origin: path });
    else if (fact) known.set(path, { ...fact, versions: [] });
  }
  rememberFiles(state, known.changes, true);
}

/** Corrects what a call is about to write to memory, having been judged before `foreign` was known. */
export function disown(changes: Map<string, FileFact>, foreign: readonly string[] = []): void {
  for (const path of foreign) {
    const fact = changes.get(path);
    if (fact?.created) changes.set(path, { ...fact, created: false, origin: path });
    else if (fact) changes.set(path, { ...fact, versions: fact.versions?.slice(-1) });
  }
}

function withOrigins(before: FileFact | undefined, change: FileFact): FileFact | undefined {
  const content = before?.content ?? "";
  const added = [...originsOf(change.content ?? "")].filter((mark) => !content.includes(mark)).join("");
  return added === "" ? undefined : { ...before, content: content + added };
}

/** Where a secret or a download lies outlasts ordinary facts, so that writing many files does not wash it out. */
function forgetOldest(state: SessionState, queue: Queue): void {
  const size = () => queue.tail - queue.head;
  for (let spared = 0; size() > MAX_FILES || queue.characters > MAX_TOTAL_CHARACTERS; ) {
    const path = state.get(slotKey(queue.head)) as string;
    state.delete(slotKey(queue.head++));
    const fact = state.get(factKey(path)) as FileFact | undefined;
    const origins = originsOf(fact?.content ?? "");
    queue.characters -= fact?.content?.length ?? 0;
    if ((origins !== "" || fact?.origin !== undefined) && spared++ < MAX_FILES / 2) {
      state.set(factKey(path), { ...fact, content: origins || undefined });
      state.set(slotKey(queue.tail++), path);
      queue.characters += origins.length;
    } else state.delete(factKey(path));
  }
}
