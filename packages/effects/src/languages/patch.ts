import type { Machine } from "../machine.js";
import { toolPath } from "../tools/paths.js";
import type { Reader } from "./index.js";

interface Change {
  action: "add" | "update" | "delete";
  path: string;
  movedTo?: string;
  added: string[];
  removed: string[];
}

const ENVELOPE_HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): (.+)/i;
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const NO_FILE = "/dev/null";

const change = (action: Change["action"], path: string): Change => ({ action, path, added: [], removed: [] });

function addLine(current: Change | undefined, line: string): void {
  if (line.startsWith("+")) current?.added.push(line.slice(1));
  else if (line.startsWith("-")) current?.removed.push(line.slice(1));
}

/** The `apply_patch` format. */
function readEnvelope(lines: readonly string[], expand: (path: string) => string): Change[] {
  const changes: Change[] = [];
  for (const line of lines) {
    const [, header, path = ""] = ENVELOPE_HEADER.exec(line) ?? [];
    const verb = header?.toLowerCase().split(" ")[0];
    const current = changes.at(-1);
    if (verb === "add" || verb === "update" || verb === "delete") changes.push(change(verb, expand(path)));
    else if (verb && current) current.movedTo = expand(path);
    else addLine(current, line);
  }
  return changes;
}

function pathIn(header: string): string {
  const [name = ""] = header.slice(4).split("\t");
  return name
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/^[ab]\//, "");
}

function readUnified(lines: readonly string[]): Change[] {
  const changes: Change[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [line = "", next = "", third = ""] = lines.slice(at, at + 3);
    if (line.startsWith("--- ") && next.startsWith("+++ ") && (HUNK.test(third) || third.startsWith("@@"))) {
      const [from, to] = [pathIn(line), pathIn(next)];
      changes.push(to === NO_FILE ? change("delete", from) : change(from === NO_FILE ? "add" : "update", to));
      at++;
    } else if (line.startsWith("rename from ") && next.startsWith("rename to ")) {
      changes.push({
        ...change("update", line.slice("rename from ".length)),
        movedTo: next.slice("rename to ".length),
      });
    } else addLine(changes.at(-1), line);
  }
  return changes;
}

function apply(machine: Machine, { action, path, movedTo, added, removed }: Change): void {
  const { files } = machine;
  const text = added.map((line) => `${line}\n`).join("");
  if (action === "update") forget(machine, path, removed);
  if (action === "delete") files.delete(path);
  else files.write(path, text, action === "add" ? "overwrite" : "edit");
  if (movedTo) files.move(path, movedTo);
}

/** Lines that a patch takes out must not be held against the script when it is run. */
function forget({ files, site }: Machine, path: string, removed: readonly string[]): void {
  const resolved = files.resolve(path);
  const fact = site.known.get(resolved);
  if (fact?.content !== undefined && removed.length > 0) {
    const gone = new Map<string, number>();
    for (const line of removed) gone.set(line, (gone.get(line) ?? 0) + 1);
    const kept = fact.content.split("\n").filter((line) => {
      const count = gone.get(line) ?? 0;
      if (count > 0) gone.set(line, count - 1);
      return count === 0;
    });
    site.known.set(resolved, { ...fact, content: kept.join("\n") });
  }
}

export const readPatch: Reader = (machine, { code }) => {
  const lines = code.split(/\r?\n/);
  // Some agents' tools expand `~` in this format. Taken as it stands, it would be a harmless folder in the project.
  const enveloped = readEnvelope(lines, (path) => toolPath(machine, path.trim()));
  // A line of either format can pass for a header of the other, so both readings count.
  for (const each of [...enveloped, ...readUnified(lines)]) {
    machine.trace.spend(machine.site.known.get(machine.files.resolve(each.path))?.content?.length);
    apply(machine, each);
  }
  return "";
};
