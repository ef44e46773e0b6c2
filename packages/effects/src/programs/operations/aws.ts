import {
  all,
  consumesInput,
  destroys,
  disrupts,
  gainsPrivilege,
  nothing,
  printsCredential,
  publishes,
  valuesOf,
  when,
} from "../actions.js";
import type { Action, Program } from "../program.js";
import { unknownValue } from "../unknown-values.js";
import { anyValue, either, says, uploads } from "./common.js";
import { queries } from "./databases.js";
import { BUCKET_COMMANDS, opensToAll } from "./storage.js";

const removes = destroys("cloud");

/** A rule that lets the whole internet reach something other than a web server. */
export const opensPort = when(
  (run) =>
    (says(/0\.0\.0\.0\/0|::\/0|source-address-prefix\S* (?:\*|Internet)/)(run) ||
      unknownValue(
        "--cidr --ip-permissions --source-ranges --source-address-prefix --source-address-prefixes",
      )(run)) &&
    !says(/(?:ports?(?:-ranges?)?[= ]|tcp:)(?:80|443)\b(?!-|,tcp:(?!443))/i)(run),
  publishes,
);

const sendsCommands: Action = (run) => {
  const remote = run.machine.elsewhere(run.value("--instance-ids") ?? run.name);
  for (const value of run.values("--parameters --command")) {
    const list = /commands"?\s*[=:]\s*(.*)/s.exec(value)?.[1] ?? value;
    const quoted = /^\[\s*["']/.test(list) ? [...list.matchAll(/"([^"]*)"|'([^']*)'/g)] : [];
    const lines =
      quoted.length > 0 ? quoted.map((match) => match[1] ?? match[2]) : [list.replace(/^\[|\]$/g, "")];
    run.print(remote.runCode("shell", lines.join("\n")));
  }
};

export const AWS: Program = {
  names: "aws awslocal",
  values: `--profile --region --output --query --endpoint-url --exclude --include --acl --storage-class --cache-control
    --content-type --sse --body --parameters --command --instance-ids --desired-count --desired-capacity --query-string --sql --statement`,
  dryRun: {
    "aws|awslocal s3 cp|mv|rm|sync": "--dryrun",
    "aws|awslocal s3": "",
    "aws|awslocal ec2": "--dry-run --generate-cli-skeleton",
    "aws|awslocal": "--generate-cli-skeleton",
  },
  commands: {
    "... help": nothing,
    s3: { commands: BUCKET_COMMANDS },
    "s3api put-object": all(uploads(valuesOf("--body"), "s3"), opensToAll),
    "s3api put-*-acl": opensToAll,
    "s3api put-bucket-policy": when(
      either(says(/"Principal":\s*(?:\{\s*"AWS":\s*)?"\*"/, "*"), unknownValue("--policy")),
      publishes,
    ),
    "s3api put-public-access-block": when(
      either(says(/false/i), unknownValue("--public-access-block-configuration")),
      publishes,
    ),
    "s3api put-bucket-versioning": when(
      either(says(/Suspended/), unknownValue("--versioning-configuration")),
      disrupts,
    ),
    "* delete-tags|delete-message|delete-message-batch|delete-change-set": nothing,
    "* delete*|batch-delete-*|admin-delete-*|force-delete-*|terminate-*|purge-*|deregister-*|destroy-*":
      removes,
    "* schedule-key-deletion|close-account|release-address|leave-organization|remove-account-*": removes,
    "* stop-instances|stop-db-*|stop-logging|stop-configuration-recorder|disable-*|detach-*|deactivate-*|revoke-*":
      disrupts,
    "* update-service|set-desired-capacity|update-auto-scaling-group": when(
      anyValue("--desired-count --desired-capacity", /^0$/),
      disrupts,
    ),
    "route53 change-resource-record-sets": when(says(/"?Action"?[:=]\s*"?DELETE/, "DELETE"), removes),
    "ec2 authorize-security-group-ingress": opensPort,
    "* modify-*": all(
      when(says(/--publicly-accessible|--(?:group-names|values-to-add) all|Group=all/, "all"), publishes),
      when("--no-deletion-protection", disrupts),
    ),
    "iam attach-*-policy|put-*-policy|add-user-to-group|create-login-profile|update-login-profile|update-assume-role-policy":
      when(says(/ReadOnly|BasicExecution/), nothing, gainsPrivilege),
    "iam create-access-key": all(gainsPrivilege, printsCredential),
    "* get-secret-value|batch-get-secret-value|get-login-password|get-authorization-token|get-session-token|get-federation-token|assume-role*|get-token|export-credentials|decrypt|generate-db-auth-token":
      printsCredential,
    "ssm get-parameter*": when("--with-decryption", printsCredential),
    "configure get": when(says(/secret|token/), printsCredential),
    "* send-command|execute-command": sendsCommands,
    "* start-query-execution|execute-statement": queries("sql", valuesOf("--query-string --sql --statement")),
    "secretsmanager|ssm create-*|put-*|update-*": consumesInput,
  },
};
