import { readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writePrivate } from "@clawsentry/common/files";
import type { PolicyDocument } from "./schema.js";

/** A file's text, and what it parsed to. Texts are compared whole, so a hook needs no hash function. */
export interface Copy {
  text: string;
  document: PolicyDocument;
}

/** Spreads paths over file names. A copy names its own path, so a collision is only a miss. */
function nameFor(path: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(path)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `${hash.toString(16)}.json`;
}

/** A project may be reached through a symlink. Its file's own link is not followed: that would borrow trust. */
function identityOf(path: string): string {
  try {
    return join(realpathSync.native(join(path, "../..")), path.slice(join(path, "../..").length));
  } catch {
    return path;
  }
}

/** Copies of policy files, kept in a private folder by the path of the original. */
export function policyCopies(folder: string) {
  const fileFor = (path: string) => join(folder, nameFor(identityOf(path)));
  return {
    get(path: string): Copy | undefined {
      try {
        const stored = JSON.parse(readFileSync(fileFor(path), "utf8"));
        return stored.version === 1 && stored.path === identityOf(path) ? stored : undefined;
      } catch {
        return undefined;
      }
    },

    put(path: string, { text, document }: Copy): void {
      writePrivate(fileFor(path), JSON.stringify({ version: 1, path: identityOf(path), text, document }));
    },

    remove: (path: string) => rmSync(fileFor(path), { force: true }),
  };
}
