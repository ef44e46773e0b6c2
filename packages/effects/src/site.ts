import type { Disk } from "./disk.js";
import type { PathInfo } from "./effect.js";
import type { KnownFiles } from "./file-memory.js";
import type { Git, GitRepository } from "./git.js";
import type { Machine } from "./machine.js";
import type { Layout } from "./paths/classify.js";
import type { EnvFiles } from "./targets/settings.js";

/** A folder of a container that is really somewhere else. */
export interface Mount {
  at: string;
  /** The folder that it is on the machine that started the container. A named volume has none. */
  host: { machine: Machine; path: string } | undefined;
  /** Classes a path below `at`, given as empty or starting with a slash. */
  locate(rest: string): PathInfo;
}

/** A file system that commands run against: the agent's machine, a remote host or a container. */
export class Site {
  place?: string;
  mounts?: readonly Mount[];
  /** Only its mounts outlive the command. */
  disposable = false;
  /** What the variables that a container was started with say. */
  settings?: EnvFiles;
  private gitIn: ((repository: GitRepository) => Git) | undefined;
  private real: Layout | undefined;

  constructor(
    readonly layout: Layout,
    readonly known: KnownFiles,
    readonly disk?: Disk,
  ) {}

  /** Git's answers, which the whole call shares. */
  git(repository: GitRepository): Git | undefined {
    this.gitIn ??= this.disk?.askGit?.();
    return this.gitIn?.(repository);
  }

  /** The layout with its own symlinks resolved, to class paths that have been resolved too. */
  realLayout(): Layout {
    const { layout, disk } = this;
    if (!disk) return layout;
    this.real ??= {
      home: disk.realPath(layout.home),
      workspace: layout.workspace && disk.realPath(layout.workspace),
      protectedPaths: layout.protectedPaths.map((path) => disk.realPath(path)),
      scratchPaths: layout.scratchPaths.map((path) => disk.realPath(path)),
      guardPaths: layout.guardPaths.map((path) => disk.realPath(path)),
    };
    return this.real;
  }
}
