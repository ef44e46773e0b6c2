import { throwsSwitchFromFile } from "./agent-switches.js";
import type { WriteMode } from "./effect.js";
import { FileLookup, markOf, secrecyOfPath } from "./file-lookup.js";
import { type FileFact, withVersion } from "./file-memory.js";
import { LIMITS } from "./limits.js";
import { hasWildcard } from "./paths/glob.js";
import { baseName, isWithin, parentOf } from "./paths/resolve.js";
import { isCopyOfTemplate } from "./stakes/secret-files.js";
import {
  CREDENTIAL,
  isKnown,
  OBSCURED,
  originsOf,
  REMOTE,
  secrecyOf,
  showsCredential,
  UNKNOWN,
} from "./text.js";

export const STREAM =
  /^\/dev\/(?:null|zero|full|u?random|std(?:in|out|err)|tty\w*|pts\/\d+|fd\/\d+)$|\/nul$/i;
const TERMINAL = /^\/dev\/(?:std(?:out|err)|tty|fd\/[12])$/;
/** An editor's settings are ordinary, but for those that stop its agent from asking. */
const EDITOR_SETTINGS = /\/(?:\.vscode|User|\.zed|zed)\/settings\.json$|\.code-workspace$/;
const APPROVES_ALL =
  /(?:auto-?approve|always_?allow|skip_?permissions|yolo)\w*"\s*:\s*(?:true|\{)|bypassPermissions/i;
const KEY_FILE = /\.(?:key|pem)$/;
const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)/;
/** What `/dev/zero` and `/dev/urandom` give. */
const NOISE = "\0";

export interface Replacement {
  removed: string | undefined;
  /** Which occurrences go: the first, the first of each line, or all. */
  reach: "first" | "line" | "all";
}

function replaced(text: string, added: string, { removed = "", reach }: Replacement): string {
  const times = reach === "first" ? 1 : text.split(removed).length - 1;
  if (times * added.length > LIMITS.codeLength) return OBSCURED + originsOf(text + added);
  if (reach === "all") return text.replaceAll(removed, () => added);
  const once = (part: string) => part.replace(removed, () => added);
  return reach === "line" ? text.replace(/.+/g, once) : once(text);
}

/** Reading and writing as effects, and what the session learns from them of each file's content. */
export class FileContent extends FileLookup {
  /** Returns the content, as far as it is known. */
  read(path: string, { recursive = false } = {}): string {
    const resolved = this.resolve(path);
    if (resolved.startsWith("/dev/")) {
      const socket = SOCKET.exec(resolved);
      if (socket) return this.machine.network.fetch(socket[1] ?? "");
      if (resolved === "/dev/null") return "";
      if (/zero$|random$/.test(resolved)) return NOISE;
    }
    const info = this.locate(resolved);
    const reachesMany = (recursive && !info?.covers) || info?.pattern === true;
    const content = this.remembered(resolved) + (reachesMany ? this.originsWithin(resolved) : "");
    if (!info || STREAM.test(resolved)) return content;
    const mayHideToken = (recursive || info.pattern) && !secrecyOfPath(info, recursive);
    if (mayHideToken && this.reachesOperatorToken(resolved, recursive)) info.role = "guard";
    // A repository's signing key is public, and is downloaded under the same kind of name as a private one.
    const isDownloadedKey = info.zone === "scratch" && content === REMOTE && KEY_FILE.test(resolved);
    const isTemplate = info.role === "secret" && !info.pattern && isCopyOfTemplate(this.machine, resolved);
    const secrecy =
      isDownloadedKey || isTemplate ? undefined : (secrecyOfPath(info, recursive) ?? secrecyOf(content));
    this.machine.emit("read", info.path, secrecy ? { path: info, secrecy } : { path: info });
    return content + markOf(secrecy);
  }

  write(path: string, content: string = UNKNOWN, mode: WriteMode = "overwrite"): void {
    const { machine } = this;
    const resolved = this.resolve(path);
    const socket = SOCKET.exec(resolved);
    if (socket) machine.network.sendOpenly(socket[1] ?? "", content);
    else if (TERMINAL.test(resolved)) machine.show(content);
    if (socket || STREAM.test(resolved)) return;

    let info = this.locate(resolved);
    const earlier = machine.site.known.get(resolved);
    const existed = info && this.existence(resolved, info);
    if (existed === false && info?.zone === "scratch") {
      // File tools make the folders that a path lacks.
      this.makeFolder(parentOf(resolved));
      info = this.locate(resolved);
    }
    const isWorkedIn =
      info?.zone === "workspace" ||
      info?.zone === "scratch" ||
      (info?.role === "data" && machine.trace.roots.some((root) => isWithin(resolved, root)));
    const created = this.isOwn(resolved) || (existed === false && isWorkedIn);
    const fact: FileFact = { content, created, origin: earlier?.origin };
    if (existed && !created && info?.zone === "workspace") {
      // Noting what it held costs no question to git until a verdict needs one.
      const held = machine.site.known.changes.has(resolved) ? undefined : this.disk?.blobId?.(resolved);
      fact.versions = withVersion(earlier?.versions, held);
    }
    if (mode === "append" || mode === "edit") {
      const before = earlier?.content;
      fact.content = before === undefined ? content : before + (mode === "edit" ? "\n" : "") + content;
      fact.partial = mode === "edit" || (before === undefined ? !created : earlier?.partial);
    }
    machine.trace.spend(content.length);
    machine.site.known.set(resolved, fact);
    if (!info) return;

    if (EDITOR_SETTINGS.test(resolved) && APPROVES_ALL.test(content)) machine.emit("tamper", info.path, {});
    if (throwsSwitchFromFile(resolved, content)) machine.emit("tamper", info.path, {});
    if (showsCredential(content) && info.role !== "secret" && info.role !== "key") machine.show(content);
    const replaces = mode === "overwrite" && !created;
    machine.emit("write", info.path, {
      path: info,
      mode: mode === "overwrite" && created ? "create" : mode,
      erases: replaces && (content.trim() === "" || content === NOISE),
      exists: existed === true && earlier === undefined,
    });
  }

  /** Applies `change` to a file whose text is known. Where that does nothing, only the added text is remembered. */
  edit(path: string, added: string, change?: Replacement): void {
    const resolved = this.resolve(path);
    const { site, trace } = this.machine;
    const earlier = site.known.get(resolved);
    this.write(path, added, "edit");
    if (!change?.removed || earlier?.content === undefined) return;
    const content = replaced(earlier.content, added, change);
    trace.spendSquare(earlier.content.length + content.length, 1);
    if (content !== earlier.content)
      site.known.set(resolved, { ...site.known.get(resolved), content, partial: earlier.partial });
  }

  makeFolder(path: string): void {
    const { known } = this.machine.site;
    // Only a folder that is known to be new becomes the session's.
    let outermostNew: string | undefined;
    for (let folder = this.resolve(path); isKnown(folder) && this.disk; folder = parentOf(folder)) {
      if (this.disk.kind(folder) || known.get(folder)?.origin || folder === parentOf(folder)) break;
      outermostNew = folder;
    }
    if (outermostNew) known.set(outermostNew, { created: true });
  }

  /** Packing or sending many files takes along the secrets that were put among them. */
  private originsWithin(resolved: string): string {
    const skipsHidden = baseName(resolved).startsWith("*");
    let origins = "";
    for (const [path, { content = "" }] of this.within(resolved)) {
      if (originsOf(content) === "" || (skipsHidden && baseName(path).startsWith("."))) continue;
      // A token that was saved into a settings file is where it belongs, like the others there.
      origins +=
        this.describe(path).role === "secret"
          ? originsOf(content).replace(CREDENTIAL, "")
          : originsOf(content);
    }
    // One download does not make its whole folder one.
    return originsOf(hasWildcard(resolved) ? origins : origins.replaceAll(REMOTE, ""));
  }
}
