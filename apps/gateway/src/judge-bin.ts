import { json } from "node:stream/consumers";
import type { Fields } from "@clawsentry/ahp/wire";
import { type Config, readConfig } from "@clawsentry/cli/src/config/read";
import { superviseInProcess } from "@clawsentry/cli/src/resident/in-process";
import { runResident } from "@clawsentry/cli/src/resident/run";
import { stopSignal, warn } from "@clawsentry/cli/src/terminal/process";
import manifest from "../package.json" with { type: "json" };
import { thisProcess } from "./process.js";

async function judgeOnce(): Promise<void> {
  const { config, request } = (await json(process.stdin)) as { config: Config; request: Fields };
  const { send, close } = await superviseInProcess(config);
  const reply = await send(request);
  await close();
  await new Promise((written) => process.stdout.write(JSON.stringify(reply), written));
}

try {
  if (process.argv[2] === "--once") await judgeOnce();
  else
    await runResident(readConfig({}, undefined, thisProcess()), {
      version: manifest.version,
      signal: stopSignal(),
    });
  process.exit(0);
} catch (error) {
  warn((error as Error).message);
  process.exit(1);
}
