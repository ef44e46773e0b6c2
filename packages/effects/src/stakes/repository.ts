import type { Git, GitRepository } from "../git.js";
import type { Machine } from "../machine.js";
import { isWithin } from "../paths/resolve.js";
import { isKnown } from "../text.js";
import { Earlier } from "./earlier.js";

const FOLDERS = new WeakMap<object, Map<string, string[]>>();

function treeOf(tracked: ReadonlyMap<string, string>): Map<string, string[]> {
  const tree = new Map<string, string[]>();
  for (const [path, kind] of tracked) {
    if (kind === "file" || path === "") continue;
    const parent = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    const siblings = tree.get(parent) ?? [];
    siblings.push(path);
    tree.set(parent, siblings);
  }
  return tree;
}

/** A repository on the disk, as one command of a call finds it. */
export class Repository {
  private constructor(
    readonly machine: Machine,
    readonly facts: GitRepository,
    readonly git: Git,
  ) {}

  /** The repository of a folder that exists. */
  static at(machine: Machine, folder: string): Repository | undefined {
    const { site } = machine;
    const facts =
      isKnown(folder) && site.disk?.kind(folder) === "directory" && site.disk.repository?.(folder);
    const git = facts && site.git(facts);
    return facts && git ? new Repository(machine, facts, git) : undefined;
  }

  get earlier(): Earlier {
    return Earlier.of(this.machine.trace).update();
  }

  /** A real path as git names it. Undefined outside the working tree. */
  relative(path: string): string | undefined {
    const { root } = this.facts;
    return isWithin(path, root) ? path.slice(root.length + 1) : undefined;
  }

  absolute(path: string): string {
    return `${this.facts.root}/${path}`.replace(/\/$/, "");
  }

  /** A path as the session's memory has it, which is as the workspace is spelled. */
  remembered(path: string): string {
    const { site } = this.machine;
    const [real, spelled] = [site.realLayout().workspace, site.layout.workspace];
    const full = this.absolute(path);
    return real && spelled && isWithin(full, real) ? spelled + full.slice(real.length) : full;
  }

  /** The submodules, and the folders with tracked files, that lie directly in a folder. */
  foldersIn(folder: string): readonly string[] {
    const tracked = this.git.tracked();
    if (!tracked) return [];
    const tree = FOLDERS.get(tracked) ?? treeOf(tracked);
    FOLDERS.set(tracked, tree);
    return tree.get(folder) ?? [];
  }
}
