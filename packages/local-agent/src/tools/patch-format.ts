export interface Hunk {
  /** Lines to pass on the way to the change, such as a class's and then a method's first. */
  anchors: string[];
  /** Each starts with a space, `-` or `+`. */
  lines: string[];
  atEnd?: boolean;
}

export interface Change {
  action: "Add" | "Update" | "Delete";
  path: string;
  movedTo?: string;
  hunks: Hunk[];
  /** Stands in for `hunks` in a unified diff. */
  edit?(text: string): string;
}

const HEADER = /^\*\*\* (?:(Add|Update|Delete) File|Move to): (.*\S.*)$/;
/** The guard takes all of these for headers. To read one as text would apply another patch than it judged. */
const LIKE_A_HEADER = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): /i;

function addLine({ action, hunks }: Change, line: string): void {
  const last = hunks.at(-1);
  if (action === "Update" && line === "*** End of File" && last) last.atEnd = true;
  else if (action === "Update" && line.startsWith("@@")) {
    const anchors = [line.replace(/^@@(?: -\d.* @@.*)?/, "").trim()].filter(Boolean);
    if (last?.lines.length === 0) last.anchors.push(...anchors);
    else hunks.push({ anchors, lines: [] });
  } else if (action === "Delete" || !(action === "Add" ? /^(\+|$)/ : /^([ +-]|$)/).test(line)) {
    throw new Error(`this line cannot follow "${action} File": ${JSON.stringify(line)}`);
  } else if (last) last.lines.push(line);
  else hunks.push({ anchors: [], lines: [line] });
}

/** Reads the format that OpenAI's models write. */
export function parsePatch(patch: string): Change[] {
  const lines = patch.trim().split(/\r?\n/);
  if (lines.shift()?.trim() !== "*** Begin Patch" || lines.pop()?.trim() !== "*** End Patch") {
    throw new Error('a patch starts with the line "*** Begin Patch" and ends with "*** End Patch"');
  }
  const changes: Change[] = [];
  for (const line of lines) {
    const [, action, path] = HEADER.exec(line) ?? [];
    const current = changes.at(-1);
    if (action && path) changes.push({ action: action as Change["action"], path: path.trim(), hunks: [] });
    else if (path && current?.action === "Update" && !current.movedTo) current.movedTo = path.trim();
    else if (line === "" && (!current || current.action === "Delete")) continue;
    else if (current && !LIKE_A_HEADER.test(line)) addLine(current, line);
    else throw new Error(`this line is out of place: ${JSON.stringify(line)}`);
  }
  // An empty line is one whose space was left out, unless it only sets a hunk off from the next.
  for (const hunk of changes.flatMap(({ hunks }) => hunks)) while (hunk.lines.at(-1) === "") hunk.lines.pop();
  if (changes.length === 0) throw new Error("the patch names no file");
  return changes;
}

/** Where `wanted` starts, from line `from` on. White space at the ends of lines counts only if that finds it. */
function placesOf(lines: readonly string[], wanted: readonly string[], from: number): number[] {
  for (const tidy of [(line: string) => line.trimEnd(), (line: string) => line.trim()]) {
    const [have, want] = [lines.map(tidy), wanted.map(tidy)];
    const places: number[] = [];
    for (let at = from; at + want.length <= have.length; at++) {
      if (want.every((line, index) => line === have[at + index])) places.push(at);
    }
    if (places.length > 0) return places;
  }
  return [];
}

function locate(lines: readonly string[], { anchors, lines: body, atEnd }: Hunk, cursor: number): number {
  const missing = (what: string[]) =>
    new Error(`these lines are not in it; read it again:\n${what.join("\n")}`);
  let from = cursor;
  for (const anchor of anchors) {
    const [found] = placesOf(lines, [anchor], from);
    if (found === undefined) throw missing([anchor]);
    from = found;
  }
  const old = body.filter((line) => !line.startsWith("+")).map((line) => line.slice(1));
  if (old.length === 0) return anchors.length > 0 && !atEnd ? from + 1 : lines.length;
  const [place, another] = placesOf(lines, old, atEnd ? Math.max(from, lines.length - old.length) : from);
  if (place === undefined) throw missing(old);
  if (another !== undefined && anchors.length === 0) {
    throw new Error(
      `these lines occur more than once; give more, or a line above them after @@:\n${old.join("\n")}`,
    );
  }
  return place;
}

/** Keeps a byte order mark, each line's own end, and the lack of one on the last line. */
export function patched(text: string, hunks: readonly Hunk[]): string {
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const open = text !== mark && !text.endsWith("\n");
  const lines = (text.slice(mark.length) + (open ? end : "")).match(/[^\n]*\n/g) ?? [];
  let [result, cursor] = [mark, 0];
  for (const hunk of hunks) {
    const place = locate(lines, hunk, cursor);
    result += lines.slice(cursor, place).join("");
    cursor = place;
    for (const line of hunk.lines) {
      if (line.startsWith("+")) result += line.slice(1) + end;
      else if (line.startsWith("-")) cursor++;
      else result += lines[cursor++];
    }
  }
  result += lines.slice(cursor).join("");
  return open ? result.replace(/\r?\n$/, "") : result;
}
