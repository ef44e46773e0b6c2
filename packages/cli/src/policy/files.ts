import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  describeMistake,
  inEffect,
  type Layer,
  type PolicySource,
  projectPolicyFile,
  withheldParts,
} from "@clawsentry/policy";
import { checkPolicyFile } from "@clawsentry/policy/check";
import { visible } from "../terminal/text.js";
import { UsageError } from "../usage-error.js";

/** Where a policy command runs, and where it prints. */
export interface PolicyScene {
  source: PolicySource;
  userFile: string;
  cwd: string;
  output: Pick<Console, "log" | "error">;
}

const say = ({ output }: PolicyScene, line: string) => output.log(visible(line));
const layersOf = ({ source, cwd }: PolicyScene) => source.layers({ cwd });

function namesIn({ document: { rules = [], protected_paths = [], preset } }: Layer): string[] {
  return [
    ...rules.map(({ id }) => `rule ${id}`),
    ...protected_paths,
    ...(preset ? [`preset ${preset}`] : []),
  ];
}

/** Prints a file's mistakes, or else returns its content. */
async function checked({ output }: PolicyScene, path: string, outer: readonly Layer[]) {
  const result = await checkPolicyFile(path, outer);
  if (result.document) return result;
  for (const mistake of result.mistakes) output.error(visible(describeMistake(path, mistake)));
  return undefined;
}

/** A file that is named may be a draft of any in force, so only the user's lies outside it. */
export async function readDraft(scene: PolicyScene, file: string, isUsers = false) {
  const path = resolve(scene.cwd, file);
  const outer = isUsers ? [] : layersOf(scene).filter((layer) => !layer.root && layer.path !== path);
  return (await checked(scene, path, outer))?.document;
}

/** Checks that file, or else all that are in force. False when one has a mistake. */
export async function checkPolicies(scene: PolicyScene, file?: string): Promise<boolean> {
  if (file) {
    const draft = await readDraft(scene, file);
    if (draft) say(scene, `${file}: valid`);
    return draft !== undefined;
  }
  const layers = layersOf(scene);
  if (layers.length === 0) {
    say(scene, "There is no policy file, so the built-in rules apply. Files are looked for at:");
    for (const path of [scene.userFile, projectPolicyFile(scene.cwd)]) say(scene, `  ${path}`);
  }
  let valid = true;
  for (const [index, layer] of layers.entries()) {
    const { path, trusted, managed } = layer;
    if (layer.held) {
      say(
        scene,
        `${path}: these stay from earlier versions, until \`clawsentry policy drop\`: ${namesIn(layer).join(", ")}`,
      );
      continue;
    }
    const outer = layers.slice(0, index);
    const result = await checked(scene, path, outer);
    if (!result) {
      valid = false;
      continue;
    }
    const preset = outer.findLast((layer) => layer.trusted && layer.document.preset)?.document.preset;
    const withheld = trusted ? [] : withheldParts(result.document, preset);
    const effective = inEffect({ ...layer, trusted: true }, layers, preset);
    const overruled = withheldParts(result.document, preset).filter(
      (key) =>
        JSON.stringify(Reflect.get(effective, key)) !== JSON.stringify(Reflect.get(result.document, key)),
    );
    const shadow = trusted && effective.shadow ? "; shadow mode is on, so nothing is stopped" : "";
    say(scene, `${path}: valid${shadow}`);
    if (overruled.length > 0)
      say(scene, `  Overruled, in whole or part, by a managed policy: ${overruled.join(", ")}`);
    const misplaced = managed
      ? []
      : Object.keys(result.document).filter((key) => /^(members|operators)_/.test(key));
    if (misplaced.length > 0)
      say(scene, `  These count only in a team's or machine's policy: ${misplaced.join(", ")}`);
    if (withheld.length > 0)
      say(scene, `  Ignored until you run \`clawsentry policy trust\`: ${withheld.join(", ")}`);
  }
  return valid;
}

/** False, and nothing trusted, when the project's file has a mistake. */
export async function trustProject(scene: PolicyScene): Promise<boolean> {
  const path = projectPolicyFile(scene.cwd);
  if (!existsSync(path)) throw new UsageError(`There is no project policy at ${path}`);
  const result = await checked(
    scene,
    path,
    layersOf(scene).filter((layer) => layer.path !== path),
  );
  if (!result) return false;
  scene.source.trust(path, result);
  say(scene, `Trusted ${path}, until its content changes.`);
  const content: Record<string, unknown> = result.document;
  for (const key of withheldParts(result.document)) say(scene, `  ${key}: ${JSON.stringify(content[key])}`);
  return true;
}

export function distrustProject(scene: PolicyScene): void {
  const path = projectPolicyFile(scene.cwd);
  scene.source.distrust(path);
  say(scene, `${path} is not trusted, so it can only tighten the policy.`);
}

/** Lets go of what earlier versions of the projects' files here tightened. */
export function dropHeld(scene: PolicyScene): void {
  const held = layersOf(scene).filter((layer) => layer.held);
  if (held.length === 0) say(scene, "Nothing stays from an earlier version of this project's policy.");
  for (const layer of held) {
    scene.source.drop(layer.root ?? scene.cwd);
    say(scene, `Dropped from ${layer.path}: ${namesIn(layer).join(", ")}`);
  }
}
