import type { Disk, ToolCall } from "@clawsentry/effects";

/** A folder and its git worktrees, in which the same relative path means the same thing. */
export interface Project {
  /** The main worktree. */
  name: string;
  /** The worktree that the call is in. */
  root: string;
  /** The worktree that holds a folder, if it is one of this project's. */
  rootOf(folder: string): string | undefined;
  /** The branch that is checked out in a folder, where the disk shows it. */
  branchIn(folder: string): string | undefined;
}

export function projectOf(
  call: ToolCall,
  workspace: string | undefined,
  disk: Disk | undefined,
): Project | undefined {
  if (workspace === undefined) return undefined;
  const cwd = call.cwd ?? workspace;
  const branchIn = (folder: string) => disk?.repository?.(folder)?.branch;
  const repository = disk?.repository?.(workspace);
  // People who keep their dotfiles in git have not made all of their home one project.
  if (!repository || (repository.root === call.home && workspace !== call.home)) {
    const root = disk?.realPath(workspace) ?? workspace;
    return { name: root, root, rootOf: () => undefined, branchIn };
  }
  function rootOf(folder: string): string | undefined {
    const found = disk?.repository?.(folder);
    return found?.commonDir === repository?.commonDir ? found?.root : undefined;
  }
  return {
    name: repository.commonDir.replace(/\/\.git$/, ""),
    root: rootOf(cwd) ?? repository.root,
    branchIn,
    rootOf,
  };
}

/** The text with each path in a worktree written from `.`. */
export function fromRoot(text: string, root: string): string {
  if (!text.includes(root)) return text;
  const [first = "", ...rest] = text.split(root);
  return first + rest.map((after) => (/^(?:[/\s,)]|$)/.test(after) ? "." : root) + after).join("");
}
