import { rmSync } from "node:fs";
import { parsed, textIn } from "../files.js";
import { type Entry, type FileEntry, gapOf, isSame, type Listing } from "./entry.js";
import type { Objects } from "./objects.js";

/** A big folder is split by the hash of its names, so that one change rewrites little. */
type Node = { entries: [name: string, entry: Entry][] } | { parts: Listing[] };

/** Files are most of what is stored, so they are written without their keys. */
type FileRow = [string, number, number, number, string, number, number, FileEntry["heldBy"]?];
type StoredNode = { entries: [name: string, entry: Entry | FileRow][] } | { parts: Listing[] };

function rowOf({ id, mode, size, mtime, stamp, born, bytes, heldBy }: FileEntry): FileRow {
  return heldBy
    ? [id, mode, size, mtime, stamp, born, bytes, heldBy]
    : [id, mode, size, mtime, stamp, born, bytes];
}

function fileOf([id, mode, size, mtime, stamp, born, bytes, heldBy]: FileRow): FileEntry {
  return { kind: "file", id, mode, size, mtime, stamp, born, bytes, heldBy };
}

function encode(node: Node): Buffer {
  const stored: StoredNode =
    "parts" in node
      ? node
      : {
          entries: node.entries.map(([name, entry]) => [name, entry.kind === "file" ? rowOf(entry) : entry]),
        };
  return Buffer.from(JSON.stringify(stored));
}

function decode(text: string | undefined): Node | undefined {
  const stored = parsed<StoredNode>(text);
  if (!stored || "parts" in stored) return stored;
  return {
    entries: stored.entries.map(([name, entry]) => [name, Array.isArray(entry) ? fileOf(entry) : entry]),
  };
}

const MAX_NODE_ENTRIES = 256;
const PART_BITS = 5;
const PARTS = 2 ** PART_BITS;
const MAX_DEPTH = 5;
const CACHED_NODES = 32;

export class DamagedHistory extends Error {
  constructor() {
    super("part of the history is missing or damaged");
  }
}

function partOf(name: string, depth: number): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return ((hash ^ (hash >>> 15)) >>> (depth * PART_BITS)) % PARTS;
}

function totalsOf(node: Node): Omit<Listing, "id"> {
  const totals = { count: 0, bytes: 0, gaps: 0 };
  const add = ({ count, bytes, gaps }: Listing) => {
    totals.count += count;
    totals.bytes += bytes;
    totals.gaps += gaps;
  };
  if ("parts" in node) node.parts.forEach(add);
  for (const [, entry] of "entries" in node ? node.entries : []) {
    totals.count++;
    if (entry.kind === "folder") add(entry.listing);
    else if (entry.kind === "file") totals.bytes += entry.bytes;
    if (gapOf(entry)) totals.gaps++;
  }
  return totals;
}

/** Folders' entries, stored by content. An unchanged folder is shared by every snapshot that holds it. */
export class Listings {
  private readonly cache = new Map<string, Node>();

  constructor(private readonly objects: Objects) {}

  node({ id }: Listing): Node {
    const node = this.cache.get(id) ?? decode(textIn(this.objects.pathOf(id)));
    if (!node) {
      rmSync(this.objects.pathOf(id), { force: true });
      throw new DamagedHistory();
    }
    if (this.cache.size >= CACHED_NODES) this.forget();
    this.cache.set(id, node);
    return node;
  }

  forget(): void {
    this.cache.clear();
  }

  get(listing: Listing | undefined, name: string, depth = 0): Entry | undefined {
    if (!listing) return undefined;
    const node = this.node(listing);
    if ("parts" in node) return this.get(node.parts[partOf(name, depth)], name, depth + 1);
    return node.entries.find(([each]) => each === name)?.[1];
  }

  all(listing: Listing | undefined, into = new Map<string, Entry>()): Map<string, Entry> {
    if (!listing) return into;
    const node = this.node(listing);
    if ("parts" in node) for (const part of node.parts) this.all(part, into);
    else for (const [name, entry] of node.entries) into.set(name, entry);
    return into;
  }

  /** A name that maps to undefined is removed. */
  update(listing: Listing | undefined, changes: ReadonlyMap<string, Entry | undefined>, depth = 0): Listing {
    if (listing && changes.size === 0) return listing;
    const node = listing ? this.node(listing) : { entries: [] };
    if ("parts" in node) return this.split(node.parts, changes, depth);
    const entries = new Map(node.entries);
    for (const [name, entry] of changes) {
      if (entry) entries.set(name, entry);
      else entries.delete(name);
    }
    if (entries.size > MAX_NODE_ENTRIES && depth < MAX_DEPTH) return this.split([], entries, depth);
    return this.write({ entries: [...entries].sort(([a], [b]) => (a < b ? -1 : 1)) });
  }

  /** The names whose entries are not the same in both. */
  *differing(a: Listing | undefined, b: Listing | undefined): Generator<[string, Entry?, Entry?]> {
    if (a?.id === b?.id) return;
    const [left, right] = [a && this.node(a), b && this.node(b)];
    if (left && right && "parts" in left && "parts" in right) {
      for (const [at, part] of left.parts.entries()) yield* this.differing(part, right.parts[at]);
      return;
    }
    const [before, after] = [this.all(a), this.all(b)];
    for (const [name, entry] of before)
      if (!isSame(entry, after.get(name))) yield [name, entry, after.get(name)];
    for (const [name, entry] of after) if (!before.has(name)) yield [name, undefined, entry];
  }

  private split(parts: Listing[], changes: ReadonlyMap<string, Entry | undefined>, depth: number): Listing {
    const shares = Array.from({ length: PARTS }, () => new Map<string, Entry | undefined>());
    for (const [name, entry] of changes) shares[partOf(name, depth)]?.set(name, entry);
    return this.write({ parts: shares.map((share, at) => this.update(parts[at], share, depth + 1)) });
  }

  private write(node: Node): Listing {
    return { id: this.objects.put(encode(node)), ...totalsOf(node) };
  }
}
