import { hookOptions } from "./hook/judges.js";
import { builtFile } from "./hook/launch.js";
import type { Config } from "./settings/read.js";

/** For a command whose own calls are judged as a hook's are. */
export const ownJudging = (config: Config) =>
  hookOptions(config, { folder: builtFile("."), node: process.execPath });
