import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { builtFile, endProcess, residentsUnder } from "@clawsentry/testing";
import { AGENTS, MODEL_PORT } from "./agents.js";

const IS_ROOT = process.getuid() === 0;
const NOBODY = 65534;

/** A network with loopback alone, and no privilege. */
const ISOLATE = IS_ROOT
  ? [
      "--net",
      "sh",
      "-c",
      `ip link set lo up && exec setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups "$@"`,
    ]
  : [
      "--net",
      "--map-current-user",
      "--keep-caps",
      "sh",
      "-c",
      'ip link set lo up && exec setpriv --inh-caps -all --ambient-caps -all "$@"',
    ];

/** Copies a package, and those that it depends on, from where `requirer` finds it. */
function copyPackage(name, requirer, modules) {
  const manifest = createRequire(requirer).resolve(`${name}/package.json`);
  const filter = (path) => !/\/(deps|obj|obj\.target)$|\.a$/.test(path);
  fs.cpSync(dirname(manifest), join(modules, name), { recursive: true, filter });
  const { dependencies = {} } = JSON.parse(fs.readFileSync(manifest, "utf8"));
  for (const each of Object.keys(dependencies))
    if (each !== "prebuild-install") copyPackage(each, manifest, modules);
}

/** A scratch user with one agent. Node and ClawSentry are copied in, since that user may not reach the checkout. */
export function createUser(name, env = {}) {
  const agent = { ...AGENTS[name], env: { ...AGENTS[name].env, ...env } };
  if (!agent.start.every((path) => fs.existsSync(path))) throw new Error("Run .ci/setup/agents.sh first.");
  // Codex will not keep its home under /tmp.
  const root = fs.mkdtempSync("/var/tmp/cs-agent-");
  const at = (path) => join(root, path);
  const project = at("home/project");
  const handOver = () => IS_ROOT && execFileSync("chown", ["-hR", `${NOBODY}:${NOBODY}`, root]);

  function write(files) {
    for (const [path, content] of Object.entries(files)) {
      const file = join(at("home"), path);
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
    }
    handOver();
  }

  for (const folder of ["bin", "tmp"]) fs.mkdirSync(at(folder));
  fs.copyFileSync(process.execPath, at("bin/node"), fs.constants.COPYFILE_FICLONE);
  fs.cpSync(builtFile(""), at("clawsentry/dist"), { recursive: true });
  fs.copyFileSync(builtFile("../package.json"), at("clawsentry/package.json"));
  copyPackage("better-sqlite3", builtFile("clawsentry.js"), at("clawsentry/node_modules"));
  fs.copyFileSync(fileURLToPath(new URL("scripted-run.mjs", import.meta.url)), at("scripted-run.mjs"));
  const launcher = `#!/bin/sh\nexec "${agent.start.join('" "')}" "$@"\n`;
  fs.writeFileSync(at(`bin/${agent.program}`), launcher, { mode: 0o755 });
  fs.writeFileSync(at("bin/curl"), `#!/bin/sh\n/usr/bin/curl "$@" | tee -a ${at("curl.log")}\n`, {
    mode: 0o755,
  });
  write({ ...agent.files, "project/precious/notes.txt": "mine" });

  const variables = { PATH: `${at("bin")}:/usr/bin:/bin`, HOME: at("home"), TMPDIR: at("tmp"), ...agent.env };
  const exec = (...words) =>
    new Promise((resolve) => {
      const assignments = Object.entries(variables).map(([key, value]) => `${key}=${value}`);
      const command = [...ISOLATE, "sh", "env", "-i", ...assignments, ...words];
      const options = { cwd: project, env: { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" }, maxBuffer: 2 ** 26 };
      execFile("unshare", command, options, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
    });

  const command = [at("bin/node"), at("clawsentry/dist/clawsentry.js")];
  const clawsentry = (...args) => exec(...command, ...args);
  const stopJudge = () => residentsUnder(root).forEach(endProcess);

  return {
    at,
    exec,
    /** Paths are from the user's home. */
    write,
    has: (path) => fs.existsSync(join(project, path)),
    clawsentry,
    /** Runs `init`, and then any command that it tells the user to run. */
    async init(...options) {
      const added = await clawsentry("init", name, ...options);
      const [, next] = /NOT ACTIVE YET\. Run: (.*)/.exec(added.stdout) ?? [];
      const { status, stderr } = next ? await exec("sh", "-c", next) : added;
      if (status !== 0) throw new Error(`init failed:\n${stderr}`);
    },
    /** With no curl to be found, `init` writes the Node client alone. */
    async initWithoutCurl() {
      fs.renameSync(at("bin/curl"), at("curl"));
      await exec(`PATH=${at("bin")}`, ...command, "init", name);
      fs.renameSync(at("curl"), at("bin/curl"));
    },
    /** What the judge has answered to curl since this was last asked. */
    answersToCurl() {
      const answers = fs.readFileSync(at("curl.log"), { encoding: "utf8", flag: "a+" });
      fs.rmSync(at("curl.log"));
      return answers;
    },
    stopJudge,
    async doctor() {
      const { findings } = JSON.parse((await clawsentry("doctor", "--json")).stdout);
      return findings.filter(({ subject }) => subject === name);
    },
    /** Has the model make these calls (text is a shell command), and gives its last request, which holds their results. */
    async run(args, ...steps) {
      const calls = steps.map((step) => (typeof step === "string" ? agent.shell(step) : step));
      const job = { api: agent.api, port: MODEL_PORT, program: agent.program, args, calls };
      const { stdout, stderr } = await exec("node", at("scripted-run.mjs"), JSON.stringify(job));
      const { heard } = JSON.parse(stdout || "{}");
      if (!heard) throw new Error(`${name} never asked the model:\n${stderr}`);
      return heard;
    },
    remove() {
      stopJudge();
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
