import { readFileSync, statSync } from "node:fs";
import { writePrivate } from "@clawsentry/common/files";
import { isMilder } from "./compile.js";
import type { PolicyDocument } from "./schema.js";

/** For each project, of rules and of paths. Past it the oldest go. */
const MAX_HELD = 1000;

type Tightening = Pick<PolicyDocument, "preset" | "rules" | "protected_paths" | "environments">;

function missingFrom<Item>(present: readonly Item[] = [], items: readonly Item[] = []): Item[] {
  const known = new Set(present.map((item) => JSON.stringify(item)));
  return items.filter((item) => !known.has(JSON.stringify(item)));
}

const naming = (production: string[]) => production.length > 0 && { environments: { production } };

/** What `earlier` tightens and `present` does not, if anything. */
export function lostFrom(present: Tightening, earlier: Tightening): Tightening | undefined {
  const rules = missingFrom(present.rules, earlier.rules);
  const paths = missingFrom(present.protected_paths, earlier.protected_paths);
  const production = missingFrom(present.environments?.production, earlier.environments?.production);
  const { preset = "medium" } = earlier;
  const isStricter = isMilder("medium", preset) && isMilder(present.preset ?? "medium", preset);
  if (rules.length + paths.length + production.length === 0 && !isStricter) return undefined;
  return { rules, protected_paths: paths, ...naming(production), ...(isStricter && { preset }) };
}

export function joined(one: Tightening, other: Tightening = {}): Tightening {
  return {
    preset: other.preset ?? one.preset,
    rules: [...(one.rules ?? []), ...(other.rules ?? [])].slice(-MAX_HELD),
    protected_paths: [...(one.protected_paths ?? []), ...(other.protected_paths ?? [])].slice(-MAX_HELD),
    ...naming([one, other].flatMap(({ environments }) => environments?.production ?? []).slice(-MAX_HELD)),
  };
}

/** All that each project's policy has ever tightened, by the project's folder. A branch switch or a stash leaves it be. */
export class HeldPolicies {
  private projects: Record<string, Tightening> = {};
  private stamp: string | undefined;

  constructor(private readonly file: string) {}

  all(): Readonly<Record<string, Tightening>> {
    const stats = statSync(this.file, { throwIfNoEntry: false });
    const stamp = stats && `${stats.ino} ${stats.mtimeMs}`;
    if (stamp !== this.stamp) this.projects = stats ? this.read() : {};
    this.stamp = stamp;
    return this.projects;
  }

  hold(folder: string, document: Tightening): void {
    const held = this.all()[folder] ?? {};
    const added = lostFrom(held, document);
    if (added) this.write({ ...this.projects, [folder]: joined(held, added) });
  }

  drop(folder: string): void {
    const { [folder]: dropped, ...rest } = this.all();
    if (dropped) this.write(rest);
  }

  private read(): Record<string, Tightening> {
    try {
      return JSON.parse(readFileSync(this.file, "utf8")).projects;
    } catch (cause) {
      throw new Error(
        `${this.file} cannot be read. Delete it, which drops the rules that projects' policies had earlier`,
        { cause },
      );
    }
  }

  private write(projects: Record<string, Tightening>): void {
    writePrivate(this.file, JSON.stringify({ version: 1, projects }));
  }
}
