import { existsSync, mkdirSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { resolveConfigPath } from "@clawsentry/agent/config";
import { isWithin } from "@clawsentry/common/files";
import type { Setup } from "../config.js";
import type { Rights } from "../people/rights.js";
import { inboxOf } from "../places.js";
import { realPath } from "../real-path.js";
import type { Fence } from "./fence.js";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/** What programs need to start, name users and reach the web. The rest of /etc may hold secrets. */
const SETTINGS = [
  ...["alternatives", "ld.so.cache", "localtime", "passwd", "group", "fonts", "hosts", "nsswitch.conf"],
  ...["resolv.conf", "ssl/certs", "ssl/cert.pem", "pki/tls/certs", "pki/ca-trust", "ca-certificates"],
].map((name) => `/etc/${name}`);

function bubblewrapIn({ env }: Setup): string | undefined {
  const folders = process.platform === "linux" ? (env.PATH ?? "").split(delimiter).filter(isAbsolute) : [];
  return folders.map((folder) => join(folder, "bwrap")).find(existsSync);
}

/** Why no command can run in the sandbox here, if none can. */
export function sandboxProblem(setup: Setup): string | undefined {
  const { sandbox = "bwrap" } = setup.config.tools.exec;
  if (!/^(bwrap|bubblewrap)$/i.test(sandbox)) return `tools.exec.sandbox must be "bwrap", not "${sandbox}"`;
  if (process.platform !== "linux") return "the sandbox needs Linux";
  return bubblewrapIn(setup) ? undefined : "the sandbox needs bubblewrap, and bwrap is not on PATH";
}

export const needsSandbox = ({ config }: Setup, { confined }: Rights) =>
  confined || config.tools.exec.sandbox !== undefined;

interface Mount {
  path: string;
  kind: "read" | "write" | "hide";
}

function mountsFor(setup: Setup, fence: Fence, { confined, folders }: Rights, sessionKey: string): Mount[] {
  const { pathPrepend, pathAppend, sandboxRoBinds, sandboxRwBinds } = setup.config.tools.exec;
  const named = (paths: string[]) =>
    confined ? [] : paths.map((path) => realPath(resolveConfigPath(path, setup.configFile, setup.home)));
  const programs = [pathPrepend, pathAppend]
    .flatMap((list) => list?.split(delimiter) ?? [])
    .filter(isAbsolute);
  const readable = [...SYSTEM, ...SETTINGS, ...fence.skills, ...named([...programs, ...sandboxRoBinds])];
  const writable = [folders.work, ...named(sandboxRwBinds)];
  // These may lie among the system's files, as under /usr/src or /usr/home.
  const owners = confined
    ? [setup.workspace, realPath(setup.home), ...(setup.kitHome ? [realPath(setup.kitHome)] : [])]
    : [];
  const hidden = [
    ...fence.closed.map(([path]) => path),
    ...owners.filter((path) => !readable.includes(path)),
  ].filter((path) => [...readable, ...writable].some((open) => isWithin(path, open)));
  // A mount point cannot be renamed, so a hidden place cannot be moved to where the next command would see it.
  const pinned = hidden.flatMap((path) => {
    const above: string[] = [];
    for (let up = dirname(path); up !== dirname(up); up = dirname(up)) above.push(up);
    return above.filter(
      (up) => writable.some((open) => isWithin(up, open)) && !hidden.some((other) => isWithin(up, other)),
    );
  });
  // Guests are shown this folder, so no command may swap it for a link.
  const skills = join(setup.workspace, "skills");
  if (!confined && realPath(skills) === skills) {
    mkdirSync(skills, { recursive: true });
    pinned.push(skills);
  }
  const mounts: Mount[] = [
    ...[...new Set([...writable, ...pinned])].map((path) => ({ path, kind: "write" as const })),
    ...[...readable, inboxOf(setup.workspace, sessionKey)].map((path) => ({ path, kind: "read" as const })),
    ...hidden.map((path) => ({ path, kind: "hide" as const })),
  ];
  // A mount covers those made below it before, so the deeper ones come later.
  return mounts.filter(({ path }) => existsSync(path)).sort((a, b) => a.path.length - b.path.length);
}

function flagsOf({ path, kind }: Mount): string[] {
  if (kind !== "hide") return [kind === "read" ? "--ro-bind" : "--bind", path, path];
  return statSync(path).isDirectory() ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
}

/** The words to put before a command, so that it sees only the system's programs and the sender's own files. */
export function sandboxed(
  setup: Setup,
  fence: Fence,
  rights: Rights,
  sessionKey: string,
  cwd: string,
): string[] {
  const program = bubblewrapIn(setup);
  if (!program) throw new Error(sandboxProblem(setup));
  // What is not there cannot be hidden, and others' transcripts may come while the command runs.
  mkdirSync(join(setup.workspace, "sessions"), { recursive: true, mode: 0o700 });
  return [
    program,
    ...["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
    ...(rights.confined ? [] : ["--share-net"]),
    ...["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    ...mountsFor(setup, fence, rights, sessionKey).flatMap(flagsOf),
    ...["--setenv", "HOME", rights.confined ? rights.folders.work : setup.home, "--setenv", "TMPDIR", "/tmp"],
    ...["--dir", setup.home, "--chdir", cwd, "--"],
  ];
}
