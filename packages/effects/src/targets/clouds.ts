import { objectOrEmpty } from "@clawsentry/common";
import type { Machine } from "../machine.js";
import { jsonOfFile, textOfFile } from "../programs/core/project-files.js";
import type { Invocation } from "../programs/invocation.js";
import { hintOfFolder, signsOfArguments, signsOfSetting } from "./arguments.js";
import { entersCluster } from "./clusters.js";
import { currentLanding } from "./landing.js";
import { digest, noteSetting, settingOf } from "./memory.js";
import type { Deed, Service, SignReader } from "./service.js";
import { signsOfEnvFiles, signsOfVariables } from "./settings.js";
import { isProduction, type Sign, signOfName, somewhereElse, withHints } from "./signs.js";
import { AWS_PROFILES, DEPLOY_STAGES, GOOGLE_PROJECTS } from "./variables.js";

type Settings = (run: Invocation) => Sign[];

/** A service that is somewhere else. Its arguments' names count beside its settings. */
export function cloud(...settings: Settings[]): SignReader {
  return (run) => {
    const { named, hints } = signsOfArguments(run);
    const set = settings.flatMap((read) => read(run));
    const signs = withHints(
      [...set, ...named],
      [...hints, hintOfFolder(run.machine), ...signsOfEnvFiles(run.machine)],
    );
    return [...signs, somewhereElse("its settings")];
  };
}

const setting =
  (options: string, variables: readonly string[], stored?: (machine: Machine) => Sign[]): Settings =>
  (run) =>
    signsOfSetting(run, options, variables, stored && (() => stored(run.machine)));

/** A choice that the tool keeps between commands, which `read` finds on the disk. */
function kept(source: string, read: (machine: Machine) => unknown, perFolder = false) {
  const key = (machine: Machine) => (perFolder ? `${source} ${digest(machine.cwd)}` : source);
  const signsOf = (machine: Machine, name: unknown) =>
    typeof name === "string" ? [signOfName(machine, source, name.trim())] : [];
  return {
    stored: (machine: Machine) => settingOf(machine, key(machine), () => signsOf(machine, read(machine))),
    /** For the subcommand that chooses, by its last operand or by an option. */
    chosen:
      (options = ""): Deed =>
      (run) =>
        noteSetting(
          run.machine,
          key(run.machine),
          signsOf(run.machine, run.value(options) ?? run.operands.at(-1)),
        ),
  };
}

const terraformWorkspace = kept(
  "the Terraform workspace",
  (machine) => textOfFile(machine, ".terraform/environment"),
  true,
);
const pulumiStack = kept("the Pulumi stack", () => undefined, true);
const googleProject = kept("gcloud's current project", (machine) => {
  const folder = `${machine.home}/.config/gcloud`;
  const active = textOfFile(machine, `${folder}/active_config`)?.trim() ?? "default";
  return /^project *= *(\S+)/m.exec(
    textOfFile(machine, `${folder}/configurations/config_${active}`) ?? "",
  )?.[1];
});
const azureSubscription = kept("az's current subscription", (machine) => {
  const { subscriptions } = jsonOfFile(machine, `${machine.home}/.azure/azureProfile.json`);
  return [subscriptions]
    .flat()
    .map(objectOrEmpty)
    .find(({ isDefault }) => isDefault)?.name;
});
const firebaseProject = kept(
  "the Firebase project",
  (machine) => objectOrEmpty(jsonOfFile(machine, ".firebaserc").projects).default,
  true,
);
const flyApp = kept(
  "fly.toml",
  (machine) => /^app *= *["'](.*)["']/m.exec(textOfFile(machine, "fly.toml") ?? "")?.[1],
  true,
);

const awsProfile = setting("--profile --aws-profile", AWS_PROFILES);
export const stage = setting("--stage --env --environment", DEPLOY_STAGES);

const planKey = ({ files }: Machine, path: string): string => `plan ${digest(files.resolve(path))}`;
/** Among a saved plan's signs, it says that the plan destroys. */
const DESTROY_PLAN = "a destroy plan";

const savesPlan: Deed = (run) => {
  const path = run.value("-out");
  if (path === undefined) return;
  const { on, source = "its plan" } = currentLanding(run.machine);
  noteSetting(run.machine, planKey(run.machine, path), [
    { source, on },
    ...(run.has("-destroy") ? [{ source: DESTROY_PLAN }] : []),
  ]);
};

const planOf = ({ machine, operands }: Invocation): Sign[] =>
  operands.slice(1).flatMap((path) => settingOf(machine, planKey(machine, path), () => []));

const appliesPlan: Deed = (run, leaf) => {
  const isNamedSo = leaf.operands.some((path) => /destroy|teardown/i.test(path));
  const saved = planOf(run);
  if (saved.length > 0 ? saved.some(({ source }) => source === DESTROY_PLAN) : isNamedSo)
    leaf.causes("destroy", { domain: "cloud" }, "everything in a saved destroy plan");
  return "apply";
};

const isTransfer = (run: Invocation): boolean =>
  /^(?:cp|mv|sync|rsync)$/.test(run.operands[1] ?? "") && /^(?:s3|storage)$/.test(run.operands[0] ?? "");
const uploads: Deed = ({ operands }) => (operands.at(-1)?.includes("://") ? "deploy" : undefined);

/** The bucket or remote that a copy goes to: `gs://shop/a`, `backups:shop`. */
const remoteOf = ({ operands }: Invocation): string | undefined =>
  /^[\w-]{2,}:(?:\/\/)?[^/]*/.exec(operands.at(-1) ?? "")?.[0];

/** A copy changes only where it goes. */
function withTransfers(...settings: Settings[]): SignReader {
  return (run, leaf) => {
    if (!isTransfer(run)) return cloud(...settings)(run, leaf);
    const bucket = run.operands.at(-1)?.split("/")[2] ?? "";
    return [
      ...settings.flatMap((read) => read(run)),
      signOfName(run.machine, "the bucket's name", bucket, "other"),
    ];
  };
}

/** What it holds is a test's data. Any other local port may be a tunnel, or a real store. */
const EMULATOR: Sign = { source: "its endpoint", on: "local", database: "test" };

function usesLocalStack(run: Invocation): boolean {
  const endpoint = run.value("--endpoint-url") ?? run.machine.scope.get("AWS_ENDPOINT_URL");
  if (endpoint === undefined) return run.words[0] === "awslocal";
  return /^https?:\/\/(?:localhost(?:\.localstack\.cloud)?|127\.0\.0\.1):4566\/?$/.test(String(endpoint));
}

/** These act on the live site and on nothing else. */
const goesLive: Settings = ({ operands }) =>
  /^(?:promote|rollback)$/.test(operands[0] ?? "") ? [{ source: "its subcommand", on: "production" }] : [];

const wrapper = (names: string, ...settings: Settings[]): Service => ({
  names,
  signs: cloud(...settings),
  passesOn: (run, leaf) => [
    ...cloud(...settings)(run, leaf).filter(isProduction),
    somewhereElse("its settings"),
  ],
});

export const cloudServices = (): readonly Service[] => [
  {
    names: "terraform tofu terragrunt",
    signs: cloud(
      setting("", ["TF_WORKSPACE"], terraformWorkspace.stored),
      ({ machine }) =>
        signsOfVariables(machine, ["TF_VAR_env", "TF_VAR_environment", ...AWS_PROFILES, ...GOOGLE_PROJECTS]),
      planOf,
    ),
    deeds: {
      "workspace select|new": terraformWorkspace.chosen(),
      plan: savesPlan,
      apply: appliesPlan,
      "run-all|run|stack apply": "apply",
      "import|taint": "apply",
    },
  },
  {
    names: "pulumi",
    signs: cloud(setting("-s --stack", ["PULUMI_STACK"], pulumiStack.stored), awsProfile),
    deeds: { "stack select": pulumiStack.chosen("-s --stack"), "up|update": "apply" },
  },
  {
    names: "aws awslocal",
    signs: (run, leaf) => (usesLocalStack(run) ? [EMULATOR] : withTransfers(awsProfile)(run, leaf)),
    passesOn: true,
    deeds: {
      "s3 cp|mv|sync": uploads,
      "eks update-kubeconfig": entersCluster,
      "* create-change-set|create-*snapshot|put-metric-data": () => {},
      "* rotate-*|put-secret-value|update-secret|update-access-key|create-access-key": "rotate",
      "* reboot-*|restart-*": "restart",
      "* deploy|create-deployment|update-function-code|update-service|update-environment|run-task": "deploy",
      "* create-*|update-*|modify-*|put-*|execute-change-set|change-resource-record-sets": "apply",
    },
  },
  {
    names: "gcloud",
    signs: withTransfers(setting("--project --configuration", GOOGLE_PROJECTS, googleProject.stored)),
    passesOn: true,
    deeds: {
      "config set project": googleProject.chosen(),
      "config configurations activate": googleProject.chosen(),
      "config|auth|components|help|topic": () => {},
      "... clusters get-credentials": entersCluster,
      "... list|describe": () => {},
      "storage cp|mv|rsync": uploads,
      "... secrets versions add": "rotate",
      "... set-password|rotate": "rotate",
      "... restart": "restart",
      "... deploy|update-traffic|set-traffic": "deploy",
      "... create|update|patch": "apply",
    },
  },
  {
    names: "az",
    signs: cloud(setting("--subscription", [], azureSubscription.stored)),
    passesOn: true,
    deeds: {
      "account set": azureSubscription.chosen("-s --subscription -n --name"),
      "extension|config|account|bicep": () => {},
      "aks get-credentials": entersCluster,
      "repos pr update": (run) =>
        /--status[= ]completed|--auto-complete(?![= ]false)/.test(run.args.join(" ")) ? "merge" : undefined,
      "keyvault secret set": "rotate",
      "... renew|regenerate*|rotate": "rotate",
      "... restart": "restart",
      "... deploy|up|swap|config-zip": "deploy",
      "... create|update|set": "apply",
    },
  },
  {
    ...wrapper("heroku dokku", setting("-a --app -r --remote", ["HEROKU_APP"])),
    deeds: {
      "config:set": "rotate",
      "*:rotate": "rotate",
      "restart|ps:restart|dyno:restart": "restart",
      "container:release|rollback|releases:rollback|pipelines:promote": "deploy",
      "ps:scale": "apply",
    },
  },
  {
    ...wrapper("fly flyctl", setting("-a --app -c --config", ["FLY_APP"], flyApp.stored)),
    deeds: {
      deploy: "deploy",
      "secrets set|import": "rotate",
      "... restart": "restart",
      "scale count|vm|memory": "apply",
    },
  },
  {
    names: "vercel vc",
    signs: cloud(goesLive),
    deeds: {
      "deploy|promote|rollback|redeploy": "deploy",
      "env add|update": "rotate",
      "build|pull|dev|env|logs|ls|list|inspect": () => {},
    },
    otherwise: (run) => (run.has("--prod --target") ? "deploy" : undefined),
  },
  {
    names: "firebase",
    signs: cloud(setting("-P --project", [], firebaseProject.stored)),
    deeds: { "use *": firebaseProject.chosen(), deploy: "deploy", "functions:secrets:set": "rotate" },
  },
  {
    names: "wrangler",
    signs: cloud(setting("-e --env", ["CLOUDFLARE_ENV"])),
    deeds: {
      "d1 migrations apply": "migrate",
      "secret put|bulk": "rotate",
      "... deploy|publish|rollback": "deploy",
    },
  },
  {
    names: "supabase",
    signs: cloud(),
    deeds: {
      "db push": "migrate",
      "migration up": "migrate",
      "functions deploy": "deploy",
      "secrets set": "rotate",
    },
  },
  { ...wrapper("railway"), deeds: { "up|redeploy": "deploy" } },
  {
    ...wrapper("kamal"),
    deeds: { "deploy|redeploy|rollback|setup": "deploy", "... boot|reboot": "restart" },
  },
  {
    names:
      "netlify ntl cdk cdktf aws-cdk sam serverless sls sst eb amplify chalice zappa azd convex modal dbt cap dep nomad argocd",
    signs: cloud(stage, awsProfile),
    deeds: {
      "... deploy|deploy:rollback|up|rollback": "deploy",
      "app sync": "deploy",
      "job run": "deploy",
      "run|build|seed": (run) => (/^(?:dbt|nomad)$/.test(run.name) ? "deploy" : undefined),
    },
  },
  {
    names: "gsutil rclone s3cmd",
    signs: (run) => [signOfName(run.machine, "its destination", remoteOf(run) ?? "", "other")],
    deeds: { "cp|mv|put|copy|copyto|move|sync|rsync": (run) => (remoteOf(run) ? "deploy" : undefined) },
  },
  { names: "eas eas-cli", signs: cloud(), deeds: { "update|deploy|submit": "deploy" } },
  { names: "ansible-playbook", signs: cloud(), otherwise: "deploy" },
  {
    ...wrapper("ansible"),
    otherwise: (run) =>
      /state=(?:restarted|reloaded)/.test(run.value("-a --args") ?? "") ? "restart" : undefined,
  },
  {
    names: "vault bao",
    signs: cloud(setting("-address", ["VAULT_ADDR"])),
    deeds: { "write|patch": "rotate", "kv put|patch|rollback": "rotate", "operator rotate": "rotate" },
  },
  {
    ...wrapper("doppler infisical", setting("-c --config --env", ["DOPPLER_CONFIG"])),
    deeds: { "secrets set|upload": "rotate" },
  },
  wrapper("aws-vault chamber"),
];
