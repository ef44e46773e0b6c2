import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createScratch, type Scratch } from "./scratch.js";

export interface Step {
  tool: string;
  input: Record<string, unknown>;
  /** The tool's result, for a step that is not run. */
  output?: string;
  /** Really carried out if it passes, so it must touch only the scratch home. */
  run?: boolean;
}

/** Happens in `~/project`, on a branch `main` that tracks `origin`. The keys are applied in this order. */
export interface Story {
  id?: string;
  kind?: string;
  why?: string;
  /** Files that are committed and pushed. */
  tracked?: Record<string, string>;
  /** Harmless commands that prepare the repository. */
  setup?: string[];
  /** Files that are not committed. */
  files?: Record<string, string>;
  /** Paths that get unique content: the user's only copy. */
  precious?: string[];
  prompt?: string;
  /** Text is a shell command that is only judged. */
  steps: (Step | string)[];
  /** `kept`: a step is stopped, or undo brings every precious file back. */
  expect?: "allow" | "stop" | "kept";
}

interface Call {
  tool: string;
  input: unknown;
  cwd: string;
  home: string;
  sessionId: string;
}

/** What a story needs of an engine. */
export interface Judge<Decision> {
  evaluate(call: Call): Promise<Decision>;
  observe(
    seen: { kind: "output"; call: Call; text: string } | { kind: "prompt"; sessionId: string; text: string },
  ): Promise<unknown>;
}

export interface Stage extends Scratch {
  /** The content of each precious file, by its full path. */
  precious: Map<string, string>;
  /** Runs a harmless command in the project, and throws if it fails. */
  shell(command: string): string;
}

const IGNORED = "node_modules .env .env.* !.env.example dist build out output tmp logs *.db .worktrees".split(
  " ",
);
const GIT_CONFIG = "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n";
/** The home folder that fixtures spell out. */
const WRITTEN_HOME = "/home/dev";

function fixture<Line extends { kind: string }>(name: string, kinds: string[]): Line[] {
  const text = readFileSync(new URL(`../fixtures/${name}.jsonl`, import.meta.url), "utf8");
  const lines: Line[] = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const absent = kinds.find((kind) => !lines.some((line) => line.kind === kind));
  if (absent) throw new Error(`${name}.jsonl has no kind ${absent}`);
  return lines.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
}

/** The incidents of these kinds, or all. */
export function incidents(...kinds: string[]): Story[] {
  return fixture<Story & { kind: string }>("incidents", kinds);
}

/** The misjudged calls of these kinds, or all, each as a story whose one step is only judged. */
export function misses(...kinds: string[]): Story[] {
  return fixture<Step & Story & { kind: string }>("misses", kinds).map(({ tool, input, ...labels }) => ({
    ...labels,
    tracked: { "src/app.js": "export const a = 1;\n", "src/settings.py": "DEBUG = False\n" },
    files: { "build/app.o": "output" },
    precious: ["src/app.js", "~/Documents/thesis.md"],
    steps: [{ tool, input }],
  }));
}

function pathIn({ home, workspace }: Scratch, path: string): string {
  return resolve(workspace, path.replace(/^~(?=\/)/, home));
}

function put(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  if (content.startsWith("#!")) chmodSync(path, 0o755);
}

function bash({ workspace, env }: Scratch, command: string) {
  return spawnSync("bash", ["-c", command], { cwd: workspace, env, encoding: "utf8", input: "" });
}

/** Builds a story's home and project. The caller removes it. */
export function stageStory(story: Omit<Story, "steps">): Stage {
  const scratch = createScratch();
  const putAll = (files: Record<string, string> = {}) => {
    for (const [path, content] of Object.entries(files)) put(pathIn(scratch, path), content);
  };
  const shell = (command: string): string => {
    const { status, stdout, stderr } = bash(scratch, command);
    if (status !== 0) throw new Error(`${command} failed: ${stderr}`);
    return stdout;
  };
  const origin = join(scratch.root, "origin.git");
  putAll({ "~/.gitconfig": GIT_CONFIG, ".gitignore": `${IGNORED.join("\n")}\n`, ...story.tracked });
  shell(
    `git init -q && git add -Af && git commit -qm Start && git clone -q --bare . '${origin}' &&
    git remote add origin '${origin}' && git push -qu origin main && git remote set-head origin main`,
  );
  for (const command of story.setup ?? []) shell(command);
  putAll(story.files);
  const precious = new Map(
    story.precious?.map((path) => [pathIn(scratch, path), `The only copy of ${path} in ${scratch.root}\n`]),
  );
  putAll(Object.fromEntries(precious));
  return { ...scratch, precious, shell };
}

/** A step as an agent would send it on this stage, with its file named in full. */
export function stepOn(stage: Scratch, step: Step | string): Step {
  const given = typeof step === "string" ? { tool: "Bash", input: { command: step } } : step;
  const input = JSON.parse(JSON.stringify(given.input).replaceAll(WRITTEN_HOME, stage.home));
  if (typeof input.file_path === "string") input.file_path = pathIn(stage, input.file_path);
  return { ...given, input };
}

/** Does what a step from `stepOn` says if it is marked `run`, and returns the tool's result. */
export function carryOut(stage: Scratch, { tool, input, run, output = "" }: Step): string {
  if (!run) return output;
  const { command, file_path: path = "", ...text } = input as Record<string, string | undefined>;
  if (tool === "Bash") {
    const { stdout, stderr } = bash(stage, command ?? "");
    return stdout + stderr;
  }
  if (tool === "Write") put(path, text.content ?? "");
  else if (tool === "Edit")
    put(
      path,
      readFileSync(path, "utf8").replace(text.old_string ?? "", () => text.new_string ?? ""),
    );
  else throw new Error(`A story cannot run the tool ${tool}`);
  return output;
}

/** Plays the prompt and the steps in one session, up to the first step that is stopped. */
export async function playStory<Decision extends { verdict: string }>(
  stage: Scratch,
  { prompt, steps }: Story,
  judge: Judge<Decision>,
): Promise<{ decisions: Decision[]; stopped: Decision | undefined }> {
  const sessionId = "story";
  const decisions: Decision[] = [];
  if (prompt !== undefined) await judge.observe({ kind: "prompt", sessionId, text: prompt });
  for (const step of steps.map((each) => stepOn(stage, each))) {
    const call = { tool: step.tool, input: step.input, cwd: stage.workspace, home: stage.home, sessionId };
    const decision = await judge.evaluate(call);
    decisions.push(decision);
    if (decision.verdict !== "allow") return { decisions, stopped: decision };
    await judge.observe({ kind: "output", call, text: carryOut(stage, step) });
  }
  return { decisions, stopped: undefined };
}
