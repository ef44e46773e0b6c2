import type { Machine } from "../machine.js";
import { baseName, parentOf } from "../paths/resolve.js";
import { Earlier } from "./earlier.js";
import { Repository } from "./repository.js";

const SETTINGS_FILE = /^\.env(?:\.[\w.-]+)?$/;
const TEMPLATE_SUFFIXES = [".example", ".sample", ".template", ".dist", ".defaults"];
const MAX_SETTINGS_BYTES = 256 * 1024;

/** Whether a settings file holds just what a tracked template beside it does. */
export function isCopyOfTemplate(machine: Machine, path: string): boolean {
  const { disk, known } = machine.site;
  if (!disk || !SETTINGS_FILE.test(baseName(path))) return false;
  const text = disk.text(path, MAX_SETTINGS_BYTES);
  const justWritten = known.changes.get(path);
  const isSource = (template: string) =>
    (text === undefined
      ? justWritten?.copyOf === template && !disk.kind(path)
      : text === disk.text(template, MAX_SETTINGS_BYTES) &&
        (!justWritten || justWritten.copyOf === template)) && !known.changes.has(template);
  const template = [path, `${parentOf(path)}/.env`]
    .flatMap((stem) => TEMPLATE_SUFFIXES.map((suffix) => stem + suffix))
    .find(isSource);
  if (template === undefined || Earlier.of(machine.trace).update().filesUnknown) return false;
  const repository = Repository.at(machine, parentOf(template));
  const relative = repository?.relative(disk.realPath(template));
  return relative !== undefined && repository?.git.tracked()?.has(relative) === true;
}

/** Whether two paths lie in different worktrees of one repository. */
export function inSiblingWorktrees({ site: { disk, known } }: Machine, from: string, to: string): boolean {
  const source = disk?.repository?.(parentOf(from));
  if (!source) return false;
  const added = known.nearest(to, (fact) => fact.worktreeOf)?.fact.worktreeOf;
  if (added !== undefined) return added === source.commonDir;
  const destination = disk?.repository?.(parentOf(to));
  return destination?.commonDir === source.commonDir && destination.gitDir !== source.gitDir;
}
