import type { Program } from "../program.js";
import { AGENT_PROGRAMS } from "./agents.js";
import { ARCHIVE_PROGRAMS } from "./archives.js";
import { BUILDER_PROGRAMS } from "./builders.js";
import { FILE_PROGRAMS } from "./files.js";
import { FILTER_PROGRAMS } from "./filters.js";
import { FIND_PROGRAMS } from "./find.js";
import { GIT } from "./git.js";
import { HTTP_PROGRAMS } from "./http.js";
import { INTERPRETER_PROGRAMS } from "./interpreters.js";
import { JUST } from "./just.js";
import { MAKE } from "./make.js";
import { MONOREPO_PROGRAMS } from "./monorepos.js";
import { OUTPUT_PROGRAMS } from "./output.js";
import { PACKAGE_PROGRAMS } from "./packages.js";
import { PROCESS_PROGRAMS } from "./processes.js";
import { REMOTE_PROGRAMS } from "./remote.js";
import { SOCKET_PROGRAMS } from "./sockets.js";
import { WRAPPER_PROGRAMS } from "./wrappers.js";
import { XARGS_PROGRAMS } from "./xargs.js";

export const CORE_PROGRAMS: readonly Program[] = [
  ...AGENT_PROGRAMS,
  ...ARCHIVE_PROGRAMS,
  ...BUILDER_PROGRAMS,
  ...FILE_PROGRAMS,
  ...FILTER_PROGRAMS,
  ...FIND_PROGRAMS,
  GIT,
  ...HTTP_PROGRAMS,
  ...INTERPRETER_PROGRAMS,
  ...OUTPUT_PROGRAMS,
  ...PACKAGE_PROGRAMS,
  ...PROCESS_PROGRAMS,
  ...REMOTE_PROGRAMS,
  ...SOCKET_PROGRAMS,
  MAKE,
  JUST,
  ...MONOREPO_PROGRAMS,
  ...WRAPPER_PROGRAMS,
  ...XARGS_PROGRAMS,
];
