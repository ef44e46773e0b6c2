import { builtFile } from "../built-file.js";
import type { Config } from "../config/read.js";
import { hookOptions } from "./judges.js";

/** For a command whose own calls are judged as a hook's are. */
export const ownJudging = (config: Config) =>
  hookOptions(config, { folder: builtFile("."), node: process.execPath });
