import type { Machine } from "../machine.js";
import { isKnown } from "../text.js";
import { isProduction, type Sign, signOfName } from "./signs.js";

const USUAL_DEFAULT = /^(?:main|master|trunk)$/;

/** `owner/name`, from that, a remote's URL or the link to an issue. */
function repositoryIn(text: string): string | undefined {
  const path = text.replace(/^(?:\w+:\/\/[^/]+\/|[^/]+:|[\w-]+\.[\w.-]+\/(?=[^/]+\/))/, "");
  const named = path.replace(/\/(?:-|issues|pull|pulls|discussions)\/.*$|(?:\.git)?\/?$/s, "").toLowerCase();
  return isKnown(named) && named.includes("/") ? named : undefined;
}

function remotesAt({ files }: Machine, folder: string): string[] {
  const remotes = Object.values(files.disk?.repository?.(folder)?.remotes ?? {});
  return remotes.flatMap(({ url = "" }) => repositoryIn(url) ?? []);
}

/**
 * The project's own repositories, which are its remotes, are local. With no name, the repository is that of the
 * working directory. Undefined where there is no telling.
 */
export function signOfRepository(machine: Machine, named: string | undefined): Sign | undefined {
  const { workspace } = machine.site.layout;
  if (workspace === undefined || !machine.files.disk) return undefined;
  const source = "the repository's name";
  const own = remotesAt(machine, workspace);
  const meant = named === undefined ? remotesAt(machine, machine.cwd) : [repositoryIn(named)];
  if (meant.includes(undefined)) return undefined;
  // A folder that only holds projects has no remotes of its own.
  const isInside = named === undefined && own.length === 0;
  return { source, on: isInside || meant.every((name) => own.includes(name ?? "")) ? "local" : "other" };
}

/** A default branch counts as production, since others build on it and it is often what gets deployed. */
export function signOfBranch(machine: Machine, branch: string, defaultBranch: string | undefined): Sign {
  if (defaultBranch === undefined ? USUAL_DEFAULT.test(branch) : branch === defaultBranch)
    return { source: "the default branch", on: "production" };
  const sign = signOfName(machine, "the branch's name", branch, "other");
  // `fix-prod-crash` is a branch like any other.
  const isOnlyMentioned =
    isProduction(sign) &&
    !sign.byPolicy &&
    !/^(?:(?:deploy|release|env)[/-])?(?:prod|production|live)$/.test(branch);
  return isOnlyMentioned ? { ...sign, on: "other" } : sign;
}
