import { hookPath, postHook, readHookInput } from "@clawsentry/hooks";
import { expandPath, statePaths } from "../paths.js";

const PLAIN_ARGUMENTS = /^--framework (?!a3s)([a-z-]+)(?: --default-deadline-ms (\d{1,5}))?$/;
/** Any variable that could change a verdict, or who gives it. */
const RELEVANT = /^(CS_|AHP_|A3S_|CLAWSENTRY_|CLAUDE_|XDG_|(HOME|PWD|CI)$)/;
const DEFAULT_DEADLINE_MS = 4500;

export interface Shortcut {
  /** What to print, if the judge has answered. */
  reply?: string;
  input?: Promise<Buffer>;
  launch?: string;
}

/** Asks a judge that already knows this session's settings, so that the whole client need not be loaded. */
export async function tryShortcut(args: readonly string[], folder: string): Promise<Shortcut> {
  const [, framework, deadline] = PLAIN_ARGUMENTS.exec(args.join(" ")) ?? [];
  const { env } = process;
  if (!framework || !env.HOME) return {};
  const names = Object.keys(env).filter((name) => RELEVANT.test(name));
  const launch = JSON.stringify([folder, args, names.map((name) => [name, env[name]])]);
  const envFile = env.CLAWSENTRY_ENV_FILE && expandPath(env.CLAWSENTRY_ENV_FILE, env.HOME);
  const { socket } = statePaths(env, env.HOME);
  const posting = { launch, deadlineMs: Number(deadline ?? DEFAULT_DEADLINE_MS) };
  const input = readHookInput(process.stdin);
  const reply = await input.then(
    (bytes) => postHook(socket, hookPath(framework, envFile), bytes, posting),
    () => undefined,
  );
  return { reply, input, launch };
}
