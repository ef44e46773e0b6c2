import { json } from "node:stream/consumers";
import type { Fields } from "@clawsentry/ahp/wire";
import manifest from "../../package.json" with { type: "json" };
import { type Config, readConfig } from "../settings/read.js";
import { stopSignal, warn } from "../terminal.js";
import { superviseInProcess } from "./in-process.js";
import { runResident } from "./run.js";

async function judgeOnce(): Promise<void> {
  const { config, request } = (await json(process.stdin)) as { config: Config; request: Fields };
  const { send, close } = await superviseInProcess(config);
  const reply = await send(request);
  await close();
  await new Promise((written) => process.stdout.write(JSON.stringify(reply), written));
}

try {
  if (process.argv[2] === "--once") await judgeOnce();
  else await runResident(readConfig(), { version: manifest.version, signal: stopSignal() });
  process.exit(0);
} catch (error) {
  warn((error as Error).message);
  process.exit(1);
}
