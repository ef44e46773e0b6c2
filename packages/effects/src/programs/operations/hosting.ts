import {
  anyOperand,
  consumesInput,
  destroys,
  disrupts,
  nothing,
  operands,
  operandsFrom,
  printsCredential,
  unless,
  valuesOf,
  when,
} from "../actions.js";
import type { Program } from "../program.js";
import { manages, REMOVE, runsOptionRemotely, runsRemotely, runsWrapped, says } from "./common.js";
import { queries } from "./databases.js";

const removes = destroys("cloud");
const losesData = destroys("database");
const ANY_REMOVAL = `... ${REMOVE}`;

export const hostingPrograms = (): readonly Program[] => [
  {
    names: "heroku dokku",
    values: "-a --app -r --remote --confirm -c --command",
    commands: {
      "destroy|*:destroy|*:delete|*:remove|*:clear": removes,
      "pg:reset|pg:backups:restore|pg:copy|pg:push": losesData,
      "pg:psql|psql": queries("sql", valuesOf("-c --command")),
      "auth:token|config|config:get|config:show|pg:credentials:url|redis:credentials|authorizations:create":
        printsCredential,
      "maintenance:on|ps:stop|config:unset": disrupts,
      "ps:scale|scale": when(anyOperand(/=0\b/), disrupts),
      run: runsRemotely(0, { shell: true }),
    },
  },
  {
    names: "fly flyctl",
    values: "-a --app -c --config -C --command",
    commands: {
      "auth token": printsCredential,
      "tokens create": printsCredential,
      "secrets set|import": consumesInput,
      "secrets unset": removes,
      "scale count": when(anyOperand(/^(?:\w+=)?0$/), disrupts),
      "ssh console": runsOptionRemotely("-C --command"),
      "destroy-pipeline|destroy-team": removes,
      [ANY_REMOVAL]: removes,
    },
  },
  manages("vercel vc now", "cloud"),
  manages("netlify ntl", "cloud", {
    "*:delete|env:unset": removes,
    "env:get": printsCredential,
    "env:list": when("--plain --json", printsCredential),
  }),
  manages("railway", "cloud", {
    down: removes,
    "variables|vars": unless("--set", printsCredential),
    run: { values: "-e --environment -s --service -p --project", does: runsWrapped },
  }),
  {
    names: "wrangler",
    values: "--command --file -e --env -c --config",
    dryRun: {
      "wrangler delete|deploy": "--dry-run",
      "wrangler versions|triggers deploy": "--dry-run",
      "wrangler d1 execute|migrations": "--local !--remote",
      "wrangler kv key|bulk delete": "--local !--remote",
      "wrangler r2 object delete": "--local !--remote",
    },
    commands: {
      "d1 execute": queries("sql", valuesOf("--command"), valuesOf("--file")),
      "d1 time-travel restore": losesData,
      "secret put|bulk": consumesInput,
      [ANY_REMOVAL]: removes,
    },
  },
  {
    names: "firebase",
    values: "-P --project",
    dryRun: { "firebase deploy": "--dry-run" },
    commands: {
      "*:delete|*:remove|*:destroy": removes,
      "database:set": when(anyOperand(/^\/$/), losesData),
      "hosting:disable": disrupts,
      "functions:secrets:access|login:ci": printsCredential,
    },
  },
  {
    names: "supabase",
    dryRun: { "supabase db push": "--dry-run" },
    commands: {
      "db reset": losesData,
      "migration down": losesData,
      "db query": queries("sql", operands),
      stop: when("--no-backup", losesData),
      "projects api-keys": printsCredential,
      "secrets unset": removes,
      [ANY_REMOVAL]: removes,
    },
  },
  manages("kamal", "cloud", {
    "app stop": disrupts,
    "app exec": runsRemotely(0, { shell: true }),
    "secrets print": printsCredential,
  }),
  manages(
    "render koyeb northflank platform upsun terminus eas modal shopify appwrite caprover ddev lando",
    "cloud",
    { "*:delete|*:wipe": removes },
  ),
  manages("convex sanity", "database", { import: when("--replace --replace-all", losesData) }),
  { names: "surge", commands: { teardown: removes, token: printsCredential } },
  manages("huggingface-cli hf wandb mlflow kaggle", "cloud", {
    "cache|delete-cache": nothing,
    "auth token": printsCredential,
    upload: (run) =>
      run.machine.network.send(
        run.name,
        run.readInput(operandsFrom(1)(run).slice(0, 1), { recursive: true }),
      ),
  }),
  {
    names: "certbot",
    commands: { "delete|revoke|unregister": destroys("secret-store") },
  },
  {
    names: "adb",
    values: "-s",
    commands: {
      shell: when(
        says(/\bpm clear|wipe|MASTER_CLEAR|FACTORY_RESET/),
        destroys("system"),
        runsRemotely(0, { shell: true, project: false }),
      ),
    },
  },
  {
    names: "fastboot",
    commands: { "erase|format|flash|flashing": destroys("system") },
    does: when("-w", destroys("system")),
  },
];
