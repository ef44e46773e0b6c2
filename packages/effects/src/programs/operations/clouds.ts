import {
  all,
  consumesInput,
  destroys,
  disrupts,
  gainsPrivilege,
  nothing,
  printsCredential,
  valuesOf,
  when,
} from "../actions.js";
import type { Program } from "../program.js";
import { unknownValue } from "../unknown-values.js";
import { AWS, opensPort } from "./aws.js";
import { either, manages, runsOptionRemotely, says, uploads } from "./common.js";
import { queries } from "./databases.js";
import { BUCKET_COMMANDS, opensToAll } from "./storage.js";

const removes = destroys("cloud");
const grantsAdmin = when(
  either(says(/owner|editor|admin|contributor|tokenCreator/i), unknownValue("--role")),
  gainsPrivilege,
);

const GCLOUD_COMMANDS: Program["commands"] = {
  "help|topic|config|components": nothing,
  storage: {
    commands: {
      ...BUCKET_COMMANDS,
      "ls|du|cat|hash": nothing,
      "* delete": removes,
      "* add-iam-policy-binding|update": opensToAll,
    },
  },
  "... delete|destroy|purge|bulk-delete|delete-cluster|delete-instances": removes,
  "... stop|reset|suspend|disable|unlink|remove-iam-policy-binding": disrupts,
  "... resize": when(says(/--(?:num-nodes|size)[= ]0\b/), disrupts),
  "... backups restore": removes,
  "... print-access-token|print-identity-token|print-refresh-token": printsCredential,
  "... secrets versions access": printsCredential,
  "... secrets create|versions": consumesInput,
  "... service-accounts keys create": gainsPrivilege,
  "... add-iam-policy-binding": all(grantsAdmin, opensToAll),
  "... set-iam-policy": gainsPrivilege,
  "... firewall-rules create|update": opensPort,
  "... ssh": runsOptionRemotely("--command"),
  "... execute-sql": queries("sql", valuesOf("--sql")),
  "... sql connect": queries("sql", () => []),
};

export const cloudPrograms = (): readonly Program[] => [
  AWS,
  {
    names: "gcloud",
    values: "--project --account --configuration --zone --region --format --filter --command --sql",
    dryRun: { "gcloud storage rsync": "--dry-run", "gcloud alpha|beta storage rsync": "--dry-run" },
    commands: { "alpha|beta|preview": { commands: GCLOUD_COMMANDS }, ...GCLOUD_COMMANDS },
  },
  {
    names: "az",
    values:
      "-g --resource-group -n --name --subscription -o --output --query -f --file -s --source --scripts --mode",
    dryRun: {
      "az storage blob|file delete-batch|upload-batch": "--dryrun",
      "az deployment * create": "--what-if",
    },
    commands: {
      "extension|config|find|cache": nothing,
      "... delete|delete-batch|purge|remove|destroy": removes,
      "... stop|deallocate|disable": disrupts,
      "keyvault secret show|download": printsCredential,
      "... get-access-token|list-keys|show-connection-string|create-for-rbac|list-publishing-*":
        printsCredential,
      "... keys|credential list|show|reset": printsCredential,
      "role assignment create": grantsAdmin,
      "... rule create|update": opensPort,
      "deployment ... create": when(says(/--mode[= ]complete/i, "complete"), removes),
      "storage ... upload|upload-batch": uploads(valuesOf("-f --file -s --source")),
      "... run-command invoke": runsOptionRemotely("--scripts"),
      rest: when(says(/(?:--method|-m)[= ]delete/i, "delete"), removes),
    },
  },
  manages("azd", "cloud", { down: removes }),
  manages(
    "doctl hcloud linode-cli linode vultr-cli scw civo exo upctl oci ibmcloud aliyun yc openstack nova cf",
    "cloud",
    {
      "... rebuild|*-delete|bulk-delete|*-rm": removes,
      "... poweroff|power-off|shutdown|stop": disrupts,
      "auth token": printsCredential,
      "token issue": printsCredential,
    },
    { "oci os object bulk-delete": "--dry-run" },
  ),
  manages("databricks confluent cloudflare flarectl cli53 stripe auth0 okta twilio", "cloud", {
    "... permanent-delete|rrdelete|rrpurge": removes,
    "secrets get-secret": printsCredential,
  }),
];
