import { createHash } from "node:crypto";
import fs, { constants, type Stats } from "node:fs";
import { copyFile, open, rm } from "node:fs/promises";
import { join } from "node:path";
import { inFolderOf, native, randomName, statsOf } from "../files.js";
import type { FileEntry } from "./entry.js";

const CHUNK = 2 ** 20;
/** A link or a pipe may have taken the file's place since it was seen. */
const READ_PLAIN_FILE = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

const blobHash = (size: number) => createHash("sha1").update(`blob ${size}\0`);

/** The name that git gives the same bytes, so that its objects can stand in for ours. */
export const idOf = (content: Buffer): string => blobHash(content.length).update(content).digest("hex");

export function readSmallFile(path: string): Buffer {
  const file = fs.openSync(native(path), READ_PLAIN_FILE);
  try {
    return fs.readFileSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Hashes a file's first `size` bytes, and copies them to `copy` with holes for zeros. Undefined if cut short. */
export async function streamFile(path: string, size: number, copy?: string, stops = () => false) {
  const source = await open(native(path), READ_PLAIN_FILE);
  try {
    const target = copy === undefined ? undefined : await open(native(copy), "w", 0o600);
    try {
      const hash = blobHash(size);
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK, size));
      for (let at = 0; at < size; ) {
        const { bytesRead } = await source.read(buffer, 0, Math.min(CHUNK, size - at), at);
        if (bytesRead === 0 || stops()) return undefined;
        const chunk = buffer.subarray(0, bytesRead);
        const isHole = chunk[0] === 0 && chunk.subarray(1).equals(chunk.subarray(0, -1));
        const written = isHole ? undefined : target?.write(chunk, 0, bytesRead, at);
        hash.update(chunk);
        if (((await written)?.bytesWritten ?? bytesRead) < bytesRead) throw new Error("the disk is full");
        at += bytesRead;
      }
      await target?.truncate(size);
      return hash.digest("hex");
    } finally {
      await target?.close();
    }
  } finally {
    await source.close();
  }
}

/** Content by its hash. Any number of processes may add to it at once. */
export class Objects {
  /** What this process has added, which says when to prune. */
  addedBytes = 0;

  constructor(readonly folder: string) {}

  pathOf(id: string): string {
    return join(this.folder, id.slice(0, 2), id.slice(2));
  }

  /** A copy that a crash cut short has the wrong size, so it counts as absent and is written again. */
  has(id: string, size: number): boolean {
    return statsOf(this.pathOf(id))?.size === size;
  }

  /** Whether a file's content is here. A hard link is good only while nobody has written through it. */
  holds({ id, size, mtime, heldBy }: FileEntry): boolean {
    const stats = statsOf(this.pathOf(id));
    return stats?.size === size && (heldBy !== "link" || stats.mtimeMs === mtime);
  }

  /** As `has`, and marks it as in use, so that a pruning under way spares it. */
  reuse(id: string, size: number): boolean {
    if (!this.has(id, size)) return false;
    fs.utimesSync(this.pathOf(id), new Date(), new Date());
    return true;
  }

  put(content: Buffer, id = idOf(content)): string {
    if (this.reuse(id, content.length)) return id;
    const path = this.pathOf(id);
    // Never truncated: another process may be writing the same bytes.
    const file = inFolderOf(path, () => fs.openSync(path, constants.O_WRONLY | constants.O_CREAT, 0o600));
    try {
      fs.writeFileSync(file, content);
    } finally {
      fs.closeSync(file);
    }
    this.addedBytes += content.length;
    return id;
  }

  /** Copies a big file, by reflink where the file system has them. Undefined if that was cut short. */
  async putFile(path: string, size: number, stops: () => boolean): Promise<string | undefined> {
    const partial = join(this.folder, "partial", randomName());
    fs.mkdirSync(join(this.folder, "partial"), { recursive: true, mode: 0o700 });
    try {
      const cloned = await copyFile(native(path), partial, constants.COPYFILE_FICLONE_FORCE).then(
        () => statsOf(partial)?.size === size,
        () => false,
      );
      const id = await (cloned
        ? streamFile(partial, size, undefined, stops)
        : streamFile(path, size, partial, stops));
      if (id === undefined || this.reuse(id, size)) return id;
      fs.chmodSync(partial, 0o600);
      inFolderOf(this.pathOf(id), () => fs.renameSync(partial, this.pathOf(id)));
      this.addedBytes += size;
      return id;
    } finally {
      await rm(partial, { force: true });
    }
  }

  /** Keeps a file by a second name for it. Throws if it lies on another file system. */
  link(path: string, { dev, ino }: Stats): string {
    const id = idOf(Buffer.from(`link ${dev} ${ino}`));
    const target = this.pathOf(id);
    if (!statsOf(target)) inFolderOf(target, () => fs.linkSync(native(path), target));
    return id;
  }

  /** The clock that stamps files, which moves in ticks. */
  fileClock(): number {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    fs.chmodSync(this.folder, 0o700);
    return fs.statSync(this.folder).ctimeMs;
  }

  freeBytes(): number {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const { bavail, bsize } = fs.statfsSync(this.folder);
    return bavail * bsize;
  }
}
