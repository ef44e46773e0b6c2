import { baseName, parentOf } from "../../paths/resolve.js";
import { isKnown } from "../../text.js";
import { all, nothing, operands, type Pick, runs, unless, valuesOf, when } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { overwritesIn } from "./overwriting.js";

/** Deletes what the picked folders hold before it fills them. One that git ignores is its usual output. */
function empties(pick: Pick): Action {
  return (run) => {
    const { files, trace } = run.machine;
    for (const folder of pick(run)) {
      const resolved = files.resolve(folder);
      const isEmpty =
        files.disk?.list?.(resolved)?.every((name) => name === ".git") && files.within(resolved).length === 0;
      const empty = () => String(files.delete(folder, { recursive: true }));
      if (!isKnown(resolved)) empty();
      else if (!isEmpty) trace.leniently(empty, "project-script");
    }
  };
}

/** An entry that empties the folder which one of `options` names, always or only with one of `flags`. */
function output(names: string, options: string, flags?: string): Program {
  const action = empties(valuesOf(options));
  return { names, values: options, does: flags ? when(flags, action) : action };
}

/** Vite empties an output folder that lies in the project unasked, and any other when it is told to. */
const emptiesViteOutput = empties((run) => {
  const { files, cwd } = run.machine;
  const inProject = (folder: string) => `${parentOf(files.resolve(folder))}/`.startsWith(`${cwd}/`);
  return run.values("--outDir").filter((folder) => run.has("--emptyOutDir") || inProject(folder));
});

const emptiesProject = empties((run) => run.operands.slice(0, 1));

/** c8 and nyc empty their folder of raw counts, and then run a command. */
function coverage(names: string, options: string, commands?: Program["commands"]): Program {
  const cleans = (run: Invocation) => !run.has("--no-clean") && run.value("--clean") !== "false";
  return {
    names,
    values: `${options} -r --reporter -o --reports-dir --report-dir -x --exclude -n --include -e --extension -c --config
      -i --require --src --lines --branches --functions --statements`,
    stopAtOperand: true,
    commands: { "report|check-coverage|merge": nothing, ...commands },
    does: all(when(cleans, empties(valuesOf(options))), runs()),
  };
}

/** PyInstaller replaces the folder that has the program's name, inside `--distpath`. */
const emptiesBundle = empties((run) => {
  const name = run.value("-n --name") ?? baseName(run.operands[0] ?? "").replace(/\.\w+$/, "");
  return run.values("--distpath").map((folder) => `${folder}/${name}`);
});

/** Build, test and scaffolding tools. What they write is their business, but some first empty a folder. */
export const BUILDER_PROGRAMS: readonly Program[] = [
  {
    names: "pytest py.test",
    values: "--basetemp --alluredir",
    does: all(empties(valuesOf("--basetemp")), when("--clean-alluredir", empties(valuesOf("--alluredir")))),
  },
  output("vitest", "--coverage.reportsDirectory"),
  coverage("c8", "--temp-directory"),
  coverage("nyc", "-t --temp-dir --temp-directory", {
    instrument: when(
      "--delete",
      empties((run) => run.operands.slice(1, 2)),
    ),
  }),
  {
    names: "pyinstaller",
    values:
      "-n --name --distpath --workpath --specpath -p --paths -i --icon --add-data --add-binary --hidden-import",
    yesMeans: "-y",
    does: when("-y --noconfirm", unless("-F --onefile", emptiesBundle)),
  },
  {
    names: "degit",
    values: "-m --mode",
    does: when(
      "-f --force",
      overwritesIn((run) => [run.operands[1] ?? "."], { erases: true }),
    ),
  },
  output("playwright", "--output"),
  output("allure", "-o --output", "-c --clean"),
  { names: "vite", values: "--outDir", does: unless("--no-emptyOutDir", emptiesViteOutput) },
  output("webpack webpack-cli", "-o --output-path", "--output-clean"),
  output("tsup", "-d --out-dir", "--clean"),
  { names: "tsdown", values: "-d --out-dir", does: unless("--no-clean", empties(valuesOf("-d --out-dir"))) },
  output("apktool", "-o --output", "-f --force"),
  output("zola", "-o --output-dir", "-f --force"),
  { names: "expo", values: "--output-dir", commands: { export: empties(valuesOf("--output-dir")) } },
  {
    names: "react-scripts",
    commands: {
      build: empties(({ machine }) =>
        machine.scope.sometimes("BUILD_PATH") ? [machine.variable("BUILD_PATH")] : [],
      ),
    },
  },
  output("babel swc", "-d --out-dir", "--delete-dir-on-start"),
  output("astro", "--outDir"),
  output("typedoc", "--out"),
  output("storybook build-storybook", "-o --output-dir"),
  output("docusaurus", "--out-dir"),
  output("ng", "--output-path"),
  output("hugo", "-d --destination", "--cleanDestinationDir"),
  output("jekyll", "-d --destination"),
  output("mdbook", "-d --dest-dir"),
  output("pelican", "-o --output", "-d --delete-output-directory"),
  { names: "mkdocs", values: "-d --site-dir", does: unless("--dirty", empties(valuesOf("-d --site-dir"))) },
  {
    names: "sphinx-build",
    values: "-M -b -c -d -D -j",
    does: when(
      (run) => run.value("-M") === "clean",
      empties((run) => run.operands.slice(1, 2)),
    ),
  },
  { names: "venv virtualenv", values: "-p --python --prompt", does: when("--clear", empties(operands)) },
  { names: "meson", commands: { setup: when("--wipe", emptiesProject) } },
  { names: "flatpak-builder", does: when("--force-clean", emptiesProject) },
  { names: "create-vite", values: "-t --template", does: when("--overwrite", emptiesProject) },
  {
    names: "create-vue create-tauri-app",
    values: "-t --template -m --manager",
    yesMeans: "--force",
    does: when("-f --force", emptiesProject),
  },
  { names: "vue", values: "-p --preset", commands: { create: when("-f --force", emptiesProject) } },
  {
    names: "giget",
    does: when(
      "--force-clean",
      empties((run) => run.operands.slice(1, 2)),
    ),
  },
  {
    names: `unittest nox jest mocha cypress phpunit rspec ctest gotestsum rustc cc gcc g++ c++ clang clang++ ld javac
      tsc esbuild rollup eslint oxlint stylelint markdownlint yamllint hadolint golangci-lint commitlint cspell prettier
      biome ruff black isort flake8 pylint mypy pyright ninja bazel code convert magick mogrify ffmpeg`,
    does: nothing,
  },
];

/** For the subcommands of package managers that do the same. */
export const emptiesEnvironment = when("-c --clear", emptiesProject);
/** tox keeps each environment in a folder of its name. Without `-e`, any name may be one. */
export const emptiesToxEnvironments = empties((run) => {
  const names = run.value("-e")?.split(",") ?? ["ALL"];
  return run
    .values("--workdir")
    .flatMap((folder) => names.map((name) => (name === "ALL" ? folder : `${folder}/${name}`)));
});
export const emptiesTargetFolder = empties(valuesOf("--target-dir"));
