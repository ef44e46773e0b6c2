import fs, { type FSWatcher, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { inFolderOf, nameFrom, namesBetween, native, randomName, textIn } from "../files.js";
import { type Marks, withMarks } from "./marks.js";

/** ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS, F2FS and bcachefs, which only this kernel writes to. */
const LOCAL_FILE_SYSTEMS = new Set([
  0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010, 0xca451a4e,
]);
/** The user's editor needs watches too. */
const MAX_FOLDERS = 60_000;
const MAX_EVENTS = 50_000;
const MARKER_WAIT_MS = 250;

interface Folder {
  watcher?: FSWatcher;
  children?: Map<string, Folder>;
}

/**
 * Node drops the event that says the kernel's queue overflowed. But it empties that queue, which the whole
 * process shares, in one go, so an overflow always shows as a burst of nearly the queue's length.
 */
const queue = { length: 0, burst: 0, overflows: 0 };

function countEvent(): void {
  if (queue.burst === 0) void setImmediate().then(() => (queue.burst = 0));
  if (++queue.burst === Math.ceil(queue.length / 2)) queue.overflows++;
}

/** Which paths of a tree have changed, from inotify. Whenever it cannot be sure, it says that all have. */
export class Watch {
  private readonly top: Folder = {};
  private readonly localDevices = new Set<number>();
  private marks: Marks = true;
  private events = 0;
  private folders = 0;
  private overflows = queue.overflows;
  /** Some folder could not be watched. */
  private failed = process.platform !== "linux";

  /** Markers are made in `markerFolder`, which is outside the tree. */
  constructor(
    private readonly root: string,
    private readonly markerFolder: string,
  ) {
    queue.length ||= Number(textIn("/proc/sys/fs/inotify/max_queued_events") ?? 0);
    if (!queue.length) this.failed = true;
  }

  /** To be called before the folder is read, so that no change falls between the two. */
  add(path: string, { dev }: Stats): void {
    if (this.failed) return;
    const names = namesBetween(this.root, path);
    let folder = this.top;
    for (const name of names) {
      folder.children ??= new Map();
      const child = folder.children.get(name) ?? {};
      folder.children.set(name, child);
      folder = child;
    }
    try {
      if (!this.localDevices.has(dev) && LOCAL_FILE_SYSTEMS.has(fs.statfsSync(native(path)).type))
        this.localDevices.add(dev);
      this.failed = !this.localDevices.has(dev) || this.folders >= MAX_FOLDERS;
      if (this.failed) return;
      const watcher = fs.watch(native(path), { persistent: false, encoding: "buffer" }, (_, name) =>
        this.hear(path, name),
      );
      watcher.on("error", () => (this.failed = true));
      if (folder.watcher) folder.watcher.close();
      else this.folders++;
      folder.watcher = watcher;
    } catch (error) {
      // A folder that has gone or is closed to us cannot be read either, and its parent hears if that changes.
      if (!["ENOENT", "ENOTDIR", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? ""))
        this.failed = true;
    }
  }

  /** All that has changed up to this moment. Those folders are watched no more until they are added again. */
  async take(): Promise<Marks> {
    const isExact = !this.failed && (await this.drain()) && this.overflows === queue.overflows;
    const marks = isExact && !this.failed ? this.marks : true;
    this.marks = new Map();
    this.events = 0;
    this.overflows = queue.overflows;
    await this.drop(this.top, marks);
    return marks;
  }

  close(): Promise<void> {
    this.failed = true;
    return this.drop(this.top, true);
  }

  private hear(folder: string, bytes: Buffer | null): void {
    countEvent();
    if (this.marks === true) return;
    const name = bytes && nameFrom(bytes);
    // A folder's own events come under its name, and only the root has no parent to hear of them too.
    const isAboutRoot = folder === this.root && name === basename(folder);
    if (!name || isAboutRoot || ++this.events > MAX_EVENTS) this.marks = true;
    else this.marks = withMarks(this.marks, [...namesBetween(this.root, folder), name]);
  }

  /** Events are queued in order, so once a marker's has come, so have all before it. */
  private async drain(): Promise<boolean> {
    const name = `${randomName()}.partial`;
    const marker = join(this.markerFolder, name);
    let watcher: FSWatcher | undefined;
    let timer: NodeJS.Timeout | undefined;
    const heard = await new Promise<boolean>((resolve) => {
      timer = setTimeout(resolve, MARKER_WAIT_MS, false);
      watcher = inFolderOf(marker, () =>
        fs.watch(this.markerFolder, { persistent: false }, (_, each) => each === name && resolve(true)),
      ).on("error", () => resolve(false));
      fs.closeSync(fs.openSync(marker, "w", 0o600));
      fs.unlinkSync(marker);
    }).catch(() => false);
    clearTimeout(timer);
    watcher?.close();
    return heard;
  }

  private async drop(folder: Folder, marks: Marks): Promise<void> {
    if (marks === true && folder.watcher) {
      folder.watcher.close();
      folder.watcher = undefined;
      // Closing queues an event too, and those must never fill the queue.
      if (--this.folders % Math.ceil(queue.length / 16) === 0) await setImmediate();
    }
    for (const name of (marks === true ? folder.children : marks)?.keys() ?? []) {
      const child = folder.children?.get(name);
      const below = marks === true || marks.get(name);
      if (child && below) await this.drop(child, below);
      if (below === true) folder.children?.delete(name);
    }
  }
}
