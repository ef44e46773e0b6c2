import type { GitAddition, GitChange, GitCommit } from "@clawsentry/effects";

// Each reads the output of one git command that was given `-z`.

export const records = (output: string): string[] => output.split("\0").filter((record) => record !== "");

/** `config --list`. A setting with no value is true. */
export function readSettings(output: string): Map<string, string> {
  return new Map(
    records(output).map((record) => {
      const end = record.indexOf("\n");
      return end < 0 ? [record, "true"] : [record.slice(0, end), record.slice(end + 1)];
    }),
  );
}

export interface Index {
  tracked: Map<string, "file" | "folder" | "submodule">;
  /** The files that git was told not to look at, with the ids of their content. */
  unwatched: Map<string, string>;
}

/** `ls-files --stage -v`. */
export function readIndex(output: string): Index {
  const index: Index = { tracked: new Map(), unwatched: new Map() };
  for (const record of records(output)) {
    const path = record.slice(record.indexOf("\t") + 1);
    index.tracked.set(path, record.startsWith("160000", 2) ? "submodule" : "file");
    if (record[0] !== "H" && record[0] !== "M") index.unwatched.set(path, record.split(" ")[2] ?? "");
    for (let folder = path; folder !== ""; ) {
      folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/")));
      if (index.tracked.has(folder)) break;
      index.tracked.set(folder, "folder");
    }
  }
  return index;
}

/** `status --porcelain=v2 --no-renames`. */
export function readStatus(output: string): GitChange[] {
  return records(output).flatMap((record): GitChange | [] => {
    if (record[0] === "?" || record[0] === "!")
      return { path: record.slice(2), state: record[0] === "?" ? "untracked" : "ignored" };
    const fields = record.split(" ");
    if (record[0] === "u")
      return { path: fields.slice(10).join(" "), state: "conflicted", staged: true, unstaged: true };
    if (record[0] !== "1") return [];
    const [, letters = "", , , , , committed = "", staged = ""] = fields;
    const holdsContent = (letter: string) => letter !== "." && letter !== "D";
    return {
      path: fields.slice(8).join(" "),
      state: "edited",
      staged: holdsContent(letters.charAt(0)),
      unstaged: holdsContent(letters.charAt(1)),
      ids: { committed, staged },
    };
  });
}

/** `--numstat --no-renames`. A binary file has no lines. */
export function readAddedLines(output: string): Map<string, number> {
  return new Map(
    records(output).map((record) => {
      const [added, , ...path] = record.split("\t");
      return [path.join("\t"), Number(added) || 0];
    }),
  );
}

/** `log --raw --no-renames --format=subject:%s`. */
export function readCommits(output: string): GitCommit[] {
  const commits: GitCommit[] = [];
  const fields = records(output);
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? "";
    const [, , before = "", after = ""] = field.split(" ");
    if (field.startsWith("subject:")) commits.push({ subject: field.slice("subject:".length), files: [] });
    else commits.at(-1)?.files.push({ path: fields[++at] ?? "", before, after });
  }
  return commits;
}

const ESCAPES: Readonly<Record<string, string>> = { t: "\t", n: "\n", r: "\r" };

/** A patch with no lines of context. Each line of content starts with a sign, so none passes for a header. */
export function readAdditions(patch: string): GitAddition[] {
  return patch.split(/(?<=^|\n)diff --git /).flatMap((file) => {
    const [header = "", ...hunks] = file.split(/(?<=\n)@@ /);
    const named = /^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(header)?.[1];
    if (named === undefined) return [];
    const path = named.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
    return hunks.map((hunk) => ({
      path,
      line: Number(/\+(\d+)/.exec(hunk)?.[1]),
      text: hunk
        .split("\n")
        .flatMap((line) => (line[0] === "+" ? line.slice(1) : []))
        .join("\n"),
    }));
  });
}
