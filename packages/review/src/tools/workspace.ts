import { constants, type Dirent } from "node:fs";
import { open, readdir, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { isWithin } from "@clawsentry/common/files";
import { redact } from "@clawsentry/effects/secrets";
import { createEngine, type GuardLocation, type ToolCall } from "@clawsentry/engine";

/** The only way that L3 reaches the disk. Paths are relative to the root, or absolute within it. */
export interface Workspace {
  root: string;
  /** The path from the root, with symlinks resolved. Rejects for what is missing, outside or secret. */
  locate(path: string): Promise<string>;
  /** Redacted, so that neither a search nor a diff can probe a secret. */
  read(path: string): Promise<string>;
  list(path: string): Promise<Dirent[]>;
}

export const MAX_FILE_BYTES = 512 * 1024;

const PRIVATE_ROLES = new Set(["secret", "key", "guard", "protected", "settings", "history"]);
const NO_PROJECT_LIVES_IN = ["/proc", "/sys", "/dev", "/etc", "/private/etc", "/run"];

const resolved = (path: string) => realpath(path).catch(() => undefined);

async function readText(path: string): Promise<string> {
  // Not following and not blocking: the agent may have put a link or a pipe there since the check.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const [opened, named, real] = await Promise.all([file.stat(), stat(path), realpath(path)]);
    if (real !== path || opened.ino !== named.ino) throw new Error("The file moved while it was read.");
    if (!opened.isFile()) throw new Error("That is not a regular file.");
    if (opened.nlink > 1) throw new Error("That file has another name elsewhere, so it may be a secret.");
    if (opened.size > MAX_FILE_BYTES) throw new Error(`That file is over ${MAX_FILE_BYTES} bytes.`);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(opened.size) });
    const bytes = buffer.subarray(0, bytesRead);
    if (bytes.includes(0)) throw new Error("That file is binary.");
    return bytes.toString("utf8");
  } finally {
    await file.close();
  }
}

/** A call names its own workspace, so one that would open up home or the system counts as none. */
export function workspaceOpener(self?: GuardLocation): (call: ToolCall) => Promise<Workspace | undefined> {
  const engine = createEngine({ self });

  return async (call) => {
    const named = call.workspace ?? call.cwd;
    const root = named && isAbsolute(named) ? await resolved(named) : undefined;
    if (!named || !root || NO_PROJECT_LIVES_IN.some((folder) => isWithin(root, folder))) return undefined;
    const homes = [homedir(), ...(call.home ? [call.home] : [])];
    for (const home of homes) if (isWithin((await resolved(home)) ?? home, root)) return undefined;

    // The rules that class paths for agents class them for L3, with this machine's home and the call's.
    const isPrivate = async (file_path: string) => {
      if (relative(root, file_path).toLowerCase().split(sep).includes(".git")) return true;
      for (const home of homes) {
        const { verdict, effects } = await engine.evaluate({
          tool: "Read",
          input: { file_path },
          cwd: root,
          home,
        });
        const guarded = effects.some(
          (effect) => effect.kind === "read" && (effect.secrecy || PRIVATE_ROLES.has(effect.path.role)),
        );
        if (guarded || verdict !== "allow") return true;
      }
      return false;
    };

    const locate = async (path: string) => {
      const asked = resolve(root, isAbsolute(path) && isWithin(path, named) ? relative(named, path) : path);
      const real = isWithin(asked, root) ? await resolved(asked) : undefined;
      // One message for both, so that a refusal says nothing of what exists outside.
      if (!real || !isWithin(real, root)) throw new Error("There is no such path in the workspace.");
      if ((await isPrivate(asked)) || (real !== asked && (await isPrivate(real)))) {
        throw new Error("That path may hold secrets, so it cannot be read.");
      }
      return relative(root, real);
    };

    return {
      root,
      locate,
      read: async (path) => redact(await readText(join(root, await locate(path)))),
      list: async (path) => readdir(join(root, await locate(path)), { withFileTypes: true }),
    };
  };
}
