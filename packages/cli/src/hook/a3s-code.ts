import { existsSync } from "node:fs";
import {
  applyChange,
  describeChange,
  othersThanA3s,
  planChange,
  shellWord,
  withoutA3s,
} from "@clawsentry/hooks/setup";
import type { Config } from "../config/read.js";

const LOCAL_ENV_FILE = ".clawsentry.env.local";

/** a3s-code is connected in its own code, so there is nothing to write. */
export function initA3sCode({ settings, paths }: Config): void {
  const frameworks = [...othersThanA3s((settings.CS_ENABLED_FRAMEWORKS ?? []).join(",")), "a3s-code"];
  console.log(`Nothing was written. Suggested settings, for your environment or for ${LOCAL_ENV_FILE}:

  CS_FRAMEWORK=a3s-code
  CS_ENABLED_FRAMEWORKS=${frameworks.join(",")}
  CS_UDS_PATH=${shellWord(paths.socket)}
  CS_AUTH_TOKEN=<for HTTP: a secret of your own, such as from openssl rand -hex 32>

1. Start the gateway: clawsentry start --framework a3s-code [--env-file ${LOCAL_ENV_FILE}]
2. Give the session a transport, before agent.session(".", opts, permissive=True):

  opts = SessionOptions()
  opts.ahp_transport = StdioTransport(program="clawsentry-harness", args=[])

   or, from a container or another process, with NO_PROXY=127.0.0.1,localhost if you use a proxy:

  opts.ahp_transport = HttpTransport("http://127.0.0.1:${settings.CS_HTTP_PORT}/ahp/a3s?token=<CS_AUTH_TOKEN>")`);
}

export function uninstallA3sCode({ envFile, environment }: Config, dryRun: boolean): void {
  if (envFile) {
    const change = planChange(envFile, (text) => text && withoutA3s(text));
    if (change.before === change.after) console.log(`${envFile} does not name a3s-code.`);
    else if (dryRun) {
      const lines = describeChange(change).filter((line) =>
        /^. \s*(export\s+)?CS_(ENABLED_)?FRAMEWORK/i.test(line),
      );
      console.log([`Would change ${envFile}:`, ...lines].join("\n  "));
    } else {
      // A copy would spread the file's tokens.
      applyChange(change, { backup: false });
      console.log(`Removed a3s-code from ${envFile}. Its tokens and other frameworks are as they were.`);
    }
  } else {
    const hint = existsSync(LOCAL_ENV_FILE) ? LOCAL_ENV_FILE : "FILE";
    console.log(
      `No env file was named, so none was changed. To take a3s-code out of one, add --env-file ${hint}`,
    );
  }
  for (const name of ["CS_FRAMEWORK", "CS_ENABLED_FRAMEWORKS"]) {
    const value = environment[name] ?? "";
    const others = othersThanA3s(value).join(",");
    if (!/a3s-code/i.test(value)) continue;
    console.log(
      `Your shell also sets it. Run: ${others ? `export ${name}=${shellWord(others)}` : `unset ${name}`}`,
    );
  }
  console.log("Remove `ahp_transport` from the agent's session options too.");
}
