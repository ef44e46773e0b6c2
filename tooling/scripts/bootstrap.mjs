// Installs and builds with nothing but Node and npm, and skips both while they are up to date.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const STAMP = join(root, "node_modules", ".clawsentry-built");
const INPUTS = ["pnpm-lock.yaml", "packages", "apps", "examples", "tooling"];
const GENERATED = new Set(["node_modules", "dist", ".turbo", ".types"]);
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** What `npm install` of this repository was asked to do. pnpm would take it as asked of itself. */
const NPM_INSTALL_OPTIONS =
  /^npm_config_(global|location|force|omit|include|production|only|save.*|package_lock.*)$/i;
const env = () => Object.entries(process.env).filter(([name]) => !NPM_INSTALL_OPTIONS.test(name));

/** Runs the pinned pnpm through npm, and ends this process if it fails. */
export function pnpm(args, stdout = "inherit") {
  const npm = process.env.npm_execpath?.endsWith("npm-cli.js")
    ? [process.execPath, process.env.npm_execpath]
    : ["npm"];
  const [program, ...words] = [...npm, "exec", "--yes", "--", packageManager, ...args];
  const { status, error } = spawnSync(program, words, {
    cwd: root,
    stdio: ["ignore", stdout, "inherit"],
    env: { ...Object.fromEntries(env()), TURBO_TELEMETRY_DISABLED: "1" },
  });
  if (error) console.error(`Could not run pnpm: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function changedSince(path, time) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats !== undefined && stats.mtimeMs > time;
  return readdirSync(path).some((name) => !GENERATED.has(name) && changedSince(join(path, name), time));
}

/** Turbo restores a cached build over whatever is there, and the older chunks would be packed too. */
function removeBuilds() {
  for (const parent of ["apps", "packages"]) {
    const folders = readdirSync(join(root, parent), { withFileTypes: true }).filter((entry) =>
      entry.isDirectory(),
    );
    for (const { name } of folders)
      rmSync(join(root, parent, name, "dist"), { recursive: true, force: true });
  }
}

/** Says whether there was anything to do. */
export function bootstrap() {
  const builtAt = statSync(STAMP, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (!INPUTS.some((input) => changedSince(join(root, input), builtAt))) return false;
  // Progress goes to stderr, so that the output of the command itself can be piped.
  console.error("Installing and building ClawSentry. The first time takes a few minutes.");
  pnpm(["install", "--frozen-lockfile", "--config.confirm-modules-purge=false"], process.stderr);
  removeBuilds();
  pnpm(["run", "build"], process.stderr);
  writeFileSync(STAMP, "");
  return true;
}
