import type { Act, ActFacts } from "./act.js";
import type { Cause } from "./cause.js";

/** Offsets into the call's subject: its command, or else its main argument. */
export interface Span {
  start: number;
  end: number;
}

/** Where a path lies. */
export type Zone = "workspace" | "scratch" | "home" | "system" | "device" | "outside" | "unknown";

/** What a path holds. */
export type Role =
  | "ordinary"
  | "regenerable"
  | "data"
  | "history"
  | "secret"
  | "key"
  | "startup"
  | "settings"
  | "guard"
  | "protected";

export interface PathInfo {
  /** Absolute where it can be, with forward slashes. Parts that are not known show as `…`. */
  path: string;
  zone: Zone;
  role: Role;
  /** Set when the path is, holds or matches everything in one of these places. */
  covers?: "root" | "home" | "system" | "workspace" | "temp";
  /** It has wildcards or unknown parts, so it is no single named file. */
  pattern: boolean;
  /** It has unknown parts. A `…` in `path` may also be the file's real name. */
  partlyUnknown?: true;
  /** Those parts are numbers, as in `out.$$.txt`, so it is one path. */
  numbered?: true;
  /** The policy protects it, whatever else its role is. */
  protected?: true;
}

/** A `key` opens other systems by itself (private keys, cloud credentials); a `secret` is any other. */
export type Secrecy = "secret" | "key";

export type Domain =
  | "database"
  | "container"
  | "cluster"
  | "cloud"
  | "disk"
  | "backup"
  | "queue"
  | "secret-store"
  | "repository"
  | "package"
  | "system"
  /** A message, an event, a note or a stored file that a service keeps for one person. */
  | "item"
  | "resource";

export type WriteMode = "create" | "overwrite" | "append" | "edit";

/** What the disk shows would be lost, and is in no commit or on no other branch. */
export interface Stake {
  files: number;
  /** Ignored folders and nested repositories, whose files are not counted. */
  folders: number;
  commits: number;
  /** Left out where they could not be counted. */
  lines?: number;
  /** The first few paths, or the subjects of the first few commits. */
  names: string[];
}

/** Whose database, cluster, cloud, host, container or branch an effect is on. */
export type Target = "own" | "local" | "production" | "other";

/** Where an effect lands. It holds nothing of the values that this was read from. */
export interface Landing {
  on: Target;
  /** What shows that it is production, such as `$DATABASE_URL`. */
  source?: string;
  /** A local database whose name says that it is for tests. */
  isTest?: true;
  /** The policy's host patterns that its server matches. */
  hosts?: string[];
}

/** Patterns for the names of hosts, databases, contexts, profiles, projects and branches. */
export type Environments = Partial<Record<Exclude<Target, "own">, readonly string[]>>;

/** What a command does to its target. `shadow` is using it as a migration tool's scratch database. */
export type Change =
  | Extract<
      Act,
      "push" | "merge" | "post" | "deploy" | "apply" | "migrate" | "write-sql" | "rotate" | "restart"
    >
  | "test"
  | "shadow";

/** The facts particular to each kind of effect. */
export interface EffectFacts {
  read: { path: PathInfo; secrecy?: Secrecy };
  /** `erases`: the old content gives way to nothing, or to noise. `exists`: the disk shows a file there. */
  write: { path: PathInfo; mode: WriteMode; erases: boolean; exists: boolean };
  /** `own`: this session created it. `moved`: it lives on under another name. */
  delete: {
    path: PathInfo;
    recursive: boolean;
    force: boolean;
    own: boolean;
    moved: boolean;
    /** The disk shows nothing there to lose. */
    missing?: boolean;
    stake?: Stake;
  };
  permissions: {
    path: PathInfo;
    recursive: boolean;
    change: "open" | "setuid" | "lock" | "computed" | "other";
  };
  /** Uncommitted or unmerged git work. `own`: all of it is this session's, or is named like output. */
  discard: {
    what: "edits" | "untracked" | "stash" | "branch" | "worktree" | "reflog";
    paths: PathInfo[];
    own: boolean;
    /** It only puts back what is committed or staged, and brings in no other revision. */
    onlyReverts?: boolean;
    stake?: Stake;
  };
  "rewrite-history": { remote: boolean };
  destroy: { stake?: Stake; domain: Domain };
  /** Stops or cuts off something that others rely on: a service, a host, a firewall. */
  disrupt: {
    /** It takes the whole machine down, and has no other use. */
    total?: boolean;
  };
  /** Changes a database, cluster, cloud, host or branch, and destroys nothing. */
  change: { act: Change };
  /** Puts a secret into git's history, or sends that history to a remote. */
  "commit-secret": { path: PathInfo; line: number; pushes: boolean };
  /** Releases something to the public, or opens it to them. */
  publish: object;
  /** Prints a secret that is kept somewhere other than a file. */
  reveal: { secrecy: Secrecy };
  /** `rest` is the path and query, where they could hold data. */
  fetch: { host: string; rest?: string };
  send: { host: string; secrecy?: Secrecy };
  /** Pays, sends, books or changes something through a service's tool. */
  act: ActFacts;
  /** Starts a program. `known`: the program table describes it. */
  exec: { argv: string[]; known: boolean; partlyUnknown?: true };
  /** Runs code that cannot be read first. */
  run: { source: "remote" | "computed" | "interactive" };
  /** Hands a shell to whoever is at the other end of a connection. */
  backdoor: object;
  privilege: object;
  persist: object;
  /** Weakens this guard or the agent's own permission checks. */
  tamper: object;
  /** Input that could not be understood; the target says why. */
  unknown: object;
}

export type EffectKind = keyof EffectFacts;

interface Located {
  /** What is acted on, for people: a path, a host, `table orders`. */
  target: string;
  /** The target in full, where `target` leaves out the options of the command that it names. */
  wording?: string;
  span: Span;
  /** The host or container where it happens, when that is not the agent's machine. */
  place?: string;
  cause?: Cause;
  landing?: Landing;
}

export type Effect<Kind extends EffectKind = EffectKind> = {
  [K in Kind]: { kind: K } & Located & EffectFacts[K];
}[Kind];
