import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import type { McpTurn } from "@clawsentry/mcp";
import * as v from "valibot";
import { hostedTools } from "./turn/tools.js";
import type { TurnCalls } from "./turn/writes.js";

/** What must not be in a hosted image: our packages, by folder, and others', by name. */
const FORBIDDEN: Record<string, { ours?: string[]; theirs?: string[] }> = {
  "chat channels": {
    ours: ["packages/channels"],
    theirs: [
      "grammy",
      "@discordjs",
      "@slack",
      "@larksuiteoapi",
      "dingtalk-stream",
      "@wecom",
      "baileys",
      "matrix-js-sdk",
      "imapflow",
      "nodemailer",
    ],
  },
  "the web UI": { ours: ["packages/dashboard"] },
  "an installer": { ours: ["packages/local-kit", "packages/hooks"] },
  "the local CLI": { ours: ["apps/gateway"], theirs: ["clawsentry"] },
  "shell, file, web, cron or subagent tools": { ours: ["packages/local-agent"], theirs: ["croner"] },
  "the local built-in tools": { ours: ["packages/agent/src/isolated"] },
};
const CORE = ["agent", "auth-context", "engine", "hosted-contract", "hosted-runtime", "mcp", "models"];

/** esbuild's record of the source files in each file of a bundle. */
const METAFILE = "metafile-esm.json";
const Metafile = v.object({
  outputs: v.record(v.string(), v.object({ inputs: v.record(v.string(), v.unknown()) })),
});

function foldersOf({ ours = [], theirs = [] }: (typeof FORBIDDEN)[string]): string[] {
  const installed = [...ours.map((folder) => folder.replace("packages/", "@clawsentry/")), ...theirs];
  return [...ours, ...installed.map((name) => `node_modules/${name}`)];
}

function remnantsIn(paths: readonly string[], where: string): string[] {
  return Object.entries(FORBIDDEN).flatMap(([what, kinds]) =>
    foldersOf(kinds)
      .filter((folder) => paths.some((path) => `/${path}/`.includes(`/${folder}/`)))
      .map((folder) => `${where} holds ${what}: ${folder}`),
  );
}

function bundleProblems(bundle: string): string[] {
  const metafile = join(bundle, METAFILE);
  if (!existsSync(metafile)) return [`${metafile} is missing, so the bundle's contents are unknown`];
  const { outputs } = v.parse(Metafile, JSON.parse(readFileSync(metafile, "utf8")));
  const files = Object.keys(outputs).map((file) => file.replace(/^dist\//, ""));
  const sources = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const known = [...files, METAFILE, "package.json", "THIRD-PARTY-NOTICES.md"];
  const strays = readdirSync(bundle).filter((name) => !known.includes(name));
  return [
    ...remnantsIn(sources, "the bundle"),
    ...CORE.filter((name) => !sources.some((source) => source.includes(`packages/${name}/src/`))).map(
      (name) => `the bundle lacks the core module ${name}`,
    ),
    ...files
      .filter((file) => !existsSync(join(bundle, file)))
      .map((file) => `the bundle lacks its file ${file}`),
    ...strays.map((name) => `the bundle holds ${name}, which its build did not make`),
  ];
}

function* foldersUnder(root: string, folder = ""): Generator<string> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() || entry.isSymbolicLink()) yield path.replaceAll(sep, "/");
    if (entry.isDirectory()) yield* foldersUnder(root, path);
  }
}

/** Deletes the installed packages that must not be in an image, and gives their paths. Source folders stay. */
export function pruneImage(roots: readonly string[]): string[] {
  const installed = Object.values(FORBIDDEN)
    .flatMap(foldersOf)
    .filter((folder) => folder.startsWith("node_modules/"));
  const found = roots.flatMap((root) =>
    [...foldersUnder(root)]
      .filter((path) => installed.some((folder) => `/${path}`.endsWith(`/${folder}`)))
      .map((path) => join(root, path)),
  );
  for (const path of found) rmSync(path, { recursive: true, force: true });
  return found;
}

/** Why the worker in `bundle`, with whatever else is under `roots`, is not fit to be a hosted image. */
export function auditImage(bundle: string, roots: readonly string[]): string[] {
  const noServers: Partial<McpTurn> = { tools: [] };
  const builtIn = hostedTools({ mcp: noServers } as TurnCalls, {});
  return [
    ...bundleProblems(bundle),
    ...roots.flatMap((root) => remnantsIn([...foldersUnder(root)], root)),
    ...builtIn.map((tool) => `the worker has the built-in tool ${tool.name}`),
  ];
}
