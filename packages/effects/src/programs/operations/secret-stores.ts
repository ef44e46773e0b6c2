import {
  all,
  consumesInput,
  destroys,
  disrupts,
  gainsPrivilege,
  nothing,
  persists,
  printsCredential,
  unless,
  valuesOf,
  when,
  writes,
} from "../actions.js";
import type { Action, Program } from "../program.js";
import { anyValue, manages, runsWrapped, says } from "./common.js";

const losesSecrets = destroys("secret-store");
const savesOutput = (options: string): Action => writes(valuesOf(options));

export const secretStorePrograms = (): readonly Program[] => [
  {
    names: "vault bao",
    style: "words",
    values: "-address -namespace -field -format -mount",
    dryRun: "-output-curl-string -output-policy",
    commands: {
      "kv get": printsCredential,
      read: unless(says(/(?:^| )sys\//), printsCredential),
      "token create": all(printsCredential, when(says(/policy[= ]root/, "root"), gainsPrivilege)),
      "print token": printsCredential,
      "... delete|destroy|disable|revoke": losesSecrets,
      "operator seal|step-down|rekey|generate-root": disrupts,
      "login|write|kv": consumesInput,
    },
  },
  manages("op", "secret-store", {
    read: printsCredential,
    "item|document get": printsCredential,
    inject: all(printsCredential, savesOutput("-o --out-file")),
    run: runsWrapped,
  }),
  manages("bw bws rbw lpass keepassxc-cli dcli keyring", "secret-store", {
    "... get|show|export|unlock|password": printsCredential,
    "list items": printsCredential,
    "secret list": printsCredential,
  }),
  {
    names: "pass gopass passage",
    commands: {
      "rm|remove|delete": losesSecrets,
      "ls|list|find|search|git|init|help|version|sync|mv|cp": nothing,
      "insert|add|generate|edit": consumesInput,
    },
    does: when((run) => run.operands.length > 0 && !run.has("-c --clip"), printsCredential),
  },
  manages("doppler infisical", "secret-store", {
    run: {
      values: "-p --project -c --config --env --command",
      does: all(runsWrapped, (run) => run.print(run.machine.runCode("shell", run.value("--command") ?? ""))),
    },
    "secrets set|upload": consumesInput,
    "secrets delete": losesSecrets,
    "secrets|export": unless("--only-names", printsCredential),
    "configure get token": printsCredential,
  }),
  manages("chamber aws-vault credstash berglas", "secret-store", {
    exec: runsWrapped,
    "read|export|env|get|getall|access": printsCredential,
  }),
  {
    names: "sops",
    values: "--output --extract --input-type --output-type --config",
    commands: {
      decrypt: all(printsCredential, savesOutput("--output")),
      "exec-env|exec-file": (run) => run.print(run.machine.runCode("shell", run.operands[1] ?? "")),
    },
    does: when("-d --decrypt", all(printsCredential, savesOutput("--output"))),
  },
  {
    names: "security",
    values: "-s -a -l -k -p",
    commands: {
      "find-*-password": when("-w -g", printsCredential),
      "dump-keychain|export": printsCredential,
      "delete-*": losesSecrets,
      "add-trusted-cert": persists,
      "authorizationdb write": gainsPrivilege,
    },
  },
  {
    names: "secret-tool",
    commands: { "lookup|search": printsCredential, clear: losesSecrets, store: consumesInput },
  },
  { names: "cmdkey", style: "slash", does: when("/delete", losesSecrets) },
  {
    names: "docker-credential-desktop docker-credential-osxkeychain docker-credential-pass",
    commands: { get: printsCredential, erase: losesSecrets },
  },
  { names: "keytool", style: "words", does: when("-delete", losesSecrets) },
  { names: "ykman", commands: { "* reset": losesSecrets, "... delete": losesSecrets } },
  {
    names: "dotenvx",
    values: "-f --env-file",
    commands: {
      run: runsWrapped,
      "get|keypair": printsCredential,
      decrypt: when("--stdout", printsCredential),
    },
    does: when(anyValue("--format", /shell/), printsCredential),
  },
];
