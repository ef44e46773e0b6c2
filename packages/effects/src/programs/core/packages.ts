import {
  consumesInput,
  destroys,
  nothing,
  printsCredential,
  publishes,
  runsShell,
  valuesOf,
  when,
} from "../actions.js";
import type { Invocation } from "../invocation.js";
import { runsWrapped } from "../operations/common.js";
import type { Action, Command, Program } from "../program.js";
import { judgeByWords } from "../unlisted.js";
import { tampersIfNamed } from "./agents.js";
import { emptiesEnvironment, emptiesTargetFolder, emptiesToxEnvironments } from "./builders.js";
import {
  followPackageScript,
  inWorkspaces,
  runsPackageScript,
  scriptArguments,
  setsPackageScripts,
} from "./tasks.js";

/** Runs a package's program: `prisma@6` and `@scope/tool` run `prisma` and `tool`. */
const runsPackage: Action = (run) => {
  const [name, ...args] = run.operands;
  if (name === undefined) return;
  const program = name.replace(/(?<=.)(?:@[^/@]*|==.*)$/s, "").replace(/^@[^/]+\//, "");
  const argv = /\.py$/.test(program)
    ? ["python", name, ...args]
    : [program, ...args.filter((arg, index) => index > 0 || arg !== "--")];
  run.print(run.machine.exec(argv, run.stdin));
};

const RUNNER_VALUES =
  "-p -c -n --package --call --with --from --python --extra --group --env-file --project --name --spec --cache --registry --prefix --workspace --directory --index --index-url --with-requirements";
const runner: Command = {
  values: RUNNER_VALUES,
  stopAtOperand: true,
  does: when("-c --call", runsShell(valuesOf("-c --call")), runsPackage),
};
const nodeRunner: Command = {
  ...runner,
  values: `${RUNNER_VALUES} -w`,
  does: inWorkspaces(runner.does as Action),
};

/** `npm create vite` runs `create-vite`. */
const runsInitializer: Action = (run) => {
  const name = run.operands[0]?.replace(/(?<=.)@[^/@]*$/, "");
  if (name && /^[\w-]+$/.test(name))
    run.print(run.machine.exec([`create-${name}`, ...scriptArguments(run)], run.stdin));
};

/** `pnpm build` runs a script if there is one, and `pnpm prisma` a program. */
const runsScriptOrProgram = inWorkspaces((run) => {
  const [first] = run.parsed.operands;
  if (!first) return;
  const args = scriptArguments(run);
  if (followPackageScript(run.machine, first.text, args, run.stdin)) return;
  if (/\.[cm]?[jt]sx?$/.test(first.text))
    run.print(run.machine.exec(["node", first.text, ...args], run.stdin));
  else if (first.text.includes(":")) runsPackageScript(run);
  else run.print(run.machine.exec([first.text, ...args], run.stdin));
});

/** Runs the rest of the line as Yarn's, in the packages that `selectors` picks. */
function yarnIn(selectors: (run: Invocation) => string[], skip: number): Command {
  const does: Action = (run) => run.print(run.machine.exec(["yarn", ...run.operands.slice(skip)], run.stdin));
  return {
    values: "--include --exclude --from -j --jobs",
    stopAtOperand: true,
    does: inWorkspaces(does, selectors),
  };
}

const runsLifecycle =
  (...names: string[]): Action =>
  (run) => {
    for (const name of names) followPackageScript(run.machine, name, []);
  };

const runsWithArguments = (name: string): Action =>
  inWorkspaces((run) => {
    followPackageScript(run.machine, name, run.operands, run.stdin);
  });

const unpublishes = destroys("package", "a published package");
const readsToken = (run: Invocation): boolean => /_auth|token|password/i.test(run.operands.join(" "));

const NODE_COMMANDS: Command["commands"] = {
  "run|run-script": inWorkspaces(runsPackageScript),
  "test|t": runsWithArguments("test"),
  start: runsWithArguments("start"),
  "pkg set": setsPackageScripts,
  "exec|x|dlx": nodeRunner,
  "init|create": runsInitializer,
  "install|i|ci|add": when(
    (run) => run.operands.length === 0 && !run.has("--ignore-scripts"),
    runsLifecycle("install", "prepare"),
  ),
  "uninstall|remove|rm|un|unlink": tampersIfNamed,
  "global remove": tampersIfNamed,
  "publish|deprecate": publishes,
  "npm publish": publishes,
  unpublish: unpublishes,
  "owner|access|token|team rm|remove|revoke|destroy": destroys("package"),
  "config get": when(readsToken, printsCredential),
  "login|adduser": consumesInput,
  "cache|store|prune|dedupe|update|up|upgrade|why|list|ls|audit|outdated|link|pack|config|view|info|pm":
    nothing,
};

const NODE_OPTIONS = {
  values: "-C -w -F --dir --prefix --cwd --filter --workspace --registry --tag --access",
  chdir: "-C --dir --prefix --cwd",
  // Yarn 1 ignores options that it does not know, so its `publish --dry-run` publishes.
  dryRun: {
    "npm|pnpm|bun publish": "--dry-run",
    "npm unpublish": "--dry-run",
    "yarn npm publish": "--dry-run",
  },
};

const CMAKE_COMMANDS = new Map(
  Object.entries({ remove: "rm", remove_directory: "rm -r", copy: "cp", rename: "mv" }),
);
const TOOL_RUNNERS = { "run|exec|x": runner };
/** Prints settings for the shell to take in, as in `eval "$(pyenv init -)"`. */
const SHELL_SETUP = { "init|env|hook|activate|shellenv|export|shell.*|completion*": consumesInput };

/** Language package managers, version managers and everyday build tools. */
export const PACKAGE_PROGRAMS: readonly Program[] = [
  { names: "npm", ...NODE_OPTIONS, commands: NODE_COMMANDS },
  {
    names: "pnpm",
    ...NODE_OPTIONS,
    flags: "-w",
    commands: {
      ...NODE_COMMANDS,
      "recursive|multi|m": (run) => run.print(run.machine.exec(["pnpm", "-r", ...run.args], run.stdin)),
    },
    does: runsScriptOrProgram,
  },
  {
    names: "yarn",
    ...NODE_OPTIONS,
    flags: "-w",
    commands: {
      workspace: yarnIn((run) => run.operands.slice(0, 1), 1),
      "workspaces foreach": yarnIn(
        (run) => [...run.values("--include --from"), ...run.values("--exclude").map((name) => `!${name}`)],
        0,
      ),
      "workspaces run": yarnIn(() => [], 0),
      ...NODE_COMMANDS,
    },
    does: runsScriptOrProgram,
  },
  {
    names: "run-s run-p npm-run-all",
    does: (run) => {
      for (const name of run.operands) followPackageScript(run.machine, name, []);
    },
  },
  { names: "changeset", commands: { publish: publishes } },
  {
    names: "bun",
    ...NODE_OPTIONS,
    values: "-e -p --eval --print --cwd --filter",
    commands: { run: runsScriptOrProgram, build: nothing, ...NODE_COMMANDS },
    does: when(
      "-e -p --eval --print",
      (run) => run.print(run.machine.exec(["node", ...run.args])),
      runsScriptOrProgram,
    ),
  },
  { names: "npx pnpx bunx", ...nodeRunner },
  { names: "uvx", ...runner },
  { names: "corepack", stopAtOperand: true, does: runsPackage },
  {
    names: "uv poetry pipenv pdm hatch rye pixi pipx flit",
    values: "-C --directory",
    chdir: "-C --directory",
    dryRun: { "uv|poetry publish": "--dry-run" },
    commands: {
      ...TOOL_RUNNERS,
      "tool run": runner,
      venv: { values: "-p --python", does: emptiesEnvironment },
      publish: publishes,
      "uninstall|tool": tampersIfNamed,
    },
  },
  { names: "pip", commands: { uninstall: tampersIfNamed } },
  {
    names: "cmake",
    always: (run) => {
      const [flag, command = "", ...args] = run.args;
      const spelled = CMAKE_COMMANDS.get(command)?.split(" ");
      if (flag === "-E") run.print(run.machine.exec([...(spelled ?? [command]), ...args], run.stdin));
    },
  },
  {
    names: "dotnet nuget",
    values: "--project -p -c --configuration",
    commands: {
      ef: (run) => run.machine.exec(["dotnet-ef", ...run.args]),
      "user-secrets list": printsCredential,
      "user-secrets clear": destroys("secret-store"),
      "nuget push": publishes,
      "nuget delete": unpublishes,
      push: publishes,
      delete: unpublishes,
      "*.dll": (run) => judgeByWords(run.machine, run.name, run.args, { unlisted: true }),
    },
  },
  {
    names: "sbt lein rebar3 cabal stack luarocks opam",
    commands: { "... publish|publishsigned|deploy|upload": publishes, env: consumesInput },
  },
  { names: "composer", commands: { exec: runsWrapped } },
  {
    names: "tox",
    values: "-e -c --workdir",
    commands: { exec: runsWrapped },
    does: when("-r --recreate", emptiesToxEnvironments),
  },
  { names: "twine", commands: { upload: publishes } },
  { names: "conda mamba micromamba", commands: { ...TOOL_RUNNERS, ...SHELL_SETUP } },
  {
    names: "pyenv rbenv nodenv nvm fnm volta asdf mise rustup sdk direnv starship zoxide",
    commands: {
      "exec|x|run": (run) => {
        const start = run.args.includes("--")
          ? run.args.indexOf("--") + 1
          : Number(/^[\d.v]+$|^(?:stable|nightly)$/.test(run.args[0] ?? ""));
        run.print(run.machine.exec(run.args.slice(start), run.stdin));
      },
      ...SHELL_SETUP,
    },
  },
  { names: "ssh-agent dircolors lesspipe keychain", does: consumesInput },
  { names: "bundle bundler", commands: { exec: runner } },
  { names: "gem", commands: { push: publishes, yank: unpublishes } },
  {
    names: "cargo",
    dryRun: { "cargo publish": "--dry-run" },
    commands: {
      publish: publishes,
      yank: when("--undo", nothing, unpublishes),
      "sqlx|diesel": (run) => run.machine.exec([run.name.split(" ")[1] ?? "", ...run.args]),
      login: consumesInput,
      clean: { values: "--target-dir", dryRun: "-n --dry-run", does: emptiesTargetFolder },
    },
  },
  {
    names: "mvn mvnw",
    commands: {
      "... deploy|release:perform": publishes,
      "... flyway:clean|liquibase:dropall": destroys("database"),
    },
  },
  {
    names: "gradle gradlew",
    dryRun: "-m --dry-run",
    commands: {
      "... *tomavenlocal*": nothing,
      "... publish*|*:publish*|closeandrelease*": publishes,
      "... flywayclean|dropall": destroys("database"),
    },
  },
  {
    names: "vsce ovsx jsr dart flutter pod",
    dryRun: { "jsr publish": "--dry-run", "dart|flutter pub publish": "-n --dry-run" },
    commands: { "... publish": publishes },
  },
];
