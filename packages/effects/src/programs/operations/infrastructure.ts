import { destroys, disrupts, nothing, printsCredential, unless, when } from "../actions.js";
import type { Action, Program } from "../program.js";
import { mayMatch } from "../unknown-values.js";
import { manages, says } from "./common.js";

const removes = destroys("cloud");

const TERRAFORM: Program["commands"] = {
  plan: nothing,
  destroy: removes,
  apply: when("-destroy -replace", removes),
  "state rm|push": removes,
  "state pull": printsCredential,
  "workspace delete": removes,
  "force-unlock": disrupts,
  output: when(says(/-(?:raw|json) .*(?:password|secret|token|key)/i), printsCredential),
};

/** An ad hoc Ansible task, run on the hosts that its pattern names. */
const runsModule: Action = (run) => {
  const remote = run.machine.elsewhere(run.operands[0] ?? run.name);
  const module = (run.value("-m --module-name") ?? "command").split(".").at(-1) ?? "";
  const text = run.value("-a --args") ?? "";
  if (/^(?:command|shell|raw)$/.test(module)) run.print(remote.runCode("shell", text));
  else if (module === "reboot" || /state=stopped/.test(text)) disrupts(run);
  else if (/state=absent/.test(text)) {
    const path = /\b(?:path|dest)=(\S+)/.exec(text)?.[1];
    if (module === "file" && path) remote.files.delete(path, { recursive: true });
    else destroys("system")(run);
  }
};

export const infrastructurePrograms = (): readonly Program[] => [
  {
    names: "terraform tofu terragrunt tflocal",
    style: "words",
    values: "-var -var-file -target -state -out -working-dir -terragrunt-working-dir",
    commands: { "run-all|run|stack": { commands: TERRAFORM }, "destroy-all": removes, ...TERRAFORM },
  },
  {
    names: "pulumi",
    values: "-s --stack -C --cwd",
    dryRun: { "pulumi destroy|down|dn": "--preview-only" },
    commands: { "destroy|down|dn": removes, "stack|state|env rm|delete": removes },
    always: when("--show-secrets", printsCredential),
  },
  { names: "cdk cdktf cdklocal aws-cdk", values: "--profile -a --app -c", commands: { destroy: removes } },
  manages("sam serverless sls sst copilot-cli amplify eb chalice zappa waypoint", "cloud", {
    plugin: nothing,
    undeploy: removes,
  }),
  {
    names: "ansible",
    values: "-m --module-name -a --args -i --inventory -u --user -e -l --limit -f",
    dryRun: "-C --check --list-hosts",
    does: runsModule,
  },
  {
    names: "ansible-playbook",
    values: "-i --inventory -u --user -e --extra-vars -l --limit -t --tags",
    dryRun: "-C --check --syntax-check --list-tasks --list-hosts",
    does: when(
      (run) =>
        [...run.operands, ...run.values("-t --tags")].some((word) =>
          /destroy|teardown|wipe|decommission|purge/i.test(word),
        ) || run.values("-e --extra-vars").some((value) => mayMatch(run, /state=absent/, value, "absent")),
      removes,
    ),
  },
  { names: "ansible-vault", commands: { "view|decrypt": printsCredential } },
  {
    names: "salt salt-call salt-ssh",
    commands: {
      "... cmd.run|cmd.shell": (run) =>
        run.print(run.machine.elsewhere(run.name).runCode("shell", run.operands[0] ?? "")),
      "... system.reboot|system.halt|system.poweroff|service.stop": disrupts,
      "... file.remove|user.delete|pkg.purge": unless(says(/test=true/i), destroys("system")),
    },
  },
  manages("knife juju", "cloud", { "destroy-*|kill-controller": removes }),
  { names: "packer tflint tfsec checkov infracost ansible-lint ansible-galaxy molecule" },
];
