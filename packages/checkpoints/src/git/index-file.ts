import type { Stats } from "node:fs";
import { open } from "node:fs/promises";
import type { Pace } from "../pace.js";

// The layout is in git's gitformat-index(5).
const HEADER = 12;
const [CTIME, MTIME, INODE, SIZE, ID] = [0, 8, 20, 36, 40];
const EXTENDED = 0x4000;
const STAGE = 0x3000;

export interface Indexed {
  id: string;
  /** The file has not been touched since git read it. */
  untouched: boolean;
}

/** Git's index, read and never written. A path that it does not give is simply copied. */
export class IndexFile {
  private readonly offsets = new Map<string, number>();

  private constructor(
    private readonly bytes: Buffer,
    private readonly writtenAt: number,
    private readonly idLength: number,
  ) {}

  static async read(path: string, idLength: number, pace: Pace): Promise<IndexFile> {
    const file = await open(path);
    try {
      const { mtimeMs } = await file.stat();
      const index = new IndexFile(await file.readFile(), mtimeMs, idLength);
      await index.parse(pace);
      return index;
    } finally {
      await file.close();
    }
  }

  find(name: string, stats: Stats): Indexed | undefined {
    const { bytes } = this;
    const at = this.offsets.get(name);
    if (at === undefined) return undefined;
    const isTime = (field: number, ms: number) =>
      Math.abs(bytes.readUInt32BE(at + field) * 1000 + bytes.readUInt32BE(at + field + 4) / 1e6 - ms) < 0.001;
    return {
      id: bytes.toString("hex", at + ID, at + ID + this.idLength),
      untouched:
        isTime(CTIME, stats.ctimeMs) &&
        isTime(MTIME, stats.mtimeMs) &&
        bytes.readUInt32BE(at + INODE) === stats.ino % 2 ** 32 &&
        bytes.readUInt32BE(at + SIZE) === stats.size &&
        // A write in the same tick as the index's own would leave all of those as they are.
        stats.ctimeMs < this.writtenAt,
    };
  }

  private async parse(pace: Pace): Promise<void> {
    const { bytes } = this;
    const version = bytes.readUInt32BE(4);
    if (bytes.toString("latin1", 0, 4) !== "DIRC" || version < 2 || version > 4) return;
    let previous = Buffer.alloc(0);
    for (let left = bytes.readUInt32BE(8), start = HEADER; left > 0; left--) {
      const flags = bytes.readUInt16BE(start + ID + this.idLength);
      let at = start + ID + this.idLength + (flags & EXTENDED ? 4 : 2);
      let dropped = -1;
      for (let more = version === 4; more; more = bytes.readUInt8(at++) >= 128)
        dropped = (dropped + 1) * 128 + (bytes.readUInt8(at) & 127);
      const end = bytes.indexOf(0, at);
      if (end < 0) return;
      if (version === 4)
        previous = Buffer.concat([previous.subarray(0, previous.length - dropped), bytes.subarray(at, end)]);
      if (!(flags & STAGE))
        this.offsets.set(version === 4 ? previous.toString() : bytes.toString("utf8", at, end), start);
      start = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
      if (left % 1024 === 0 && pace.needsRest) await pace.rest();
    }
  }
}
