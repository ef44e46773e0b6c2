import type { Machine } from "../../machine.js";
import { isKnown, isOpaque, UNKNOWN } from "../../text.js";

/** First arguments that give away which program takes them. */
const TELLS: readonly [RegExp, string][] = [
  [/^(?:-(?=\w*[rR])[rRfv]+|--recursive)$/, "rm"],
  [/^(?:reset|clean|checkout|restore|push|stash|branch|-C)$/, "git"],
  [/^-m$/, "python"],
];

/**
 * Starts a program from a script. One whose path a library call gave, such as a bundled `ffmpeg`, is judged by
 * its arguments.
 */
export function execFromScript(machine: Machine, argv: readonly string[], stdin: string | undefined): string {
  const [path, ...args] = argv;
  const [first = ""] = args;
  // Which language follows `-c` or `-e` depends on the program.
  const takesCode = /^-(?:l?c|e|-eval)$/.test(first) && /\s|\(/.test(args[1] ?? "");
  const saysNothing = args.every(isOpaque) || (/^-(?:l?c|e)$/.test(first) && !isKnown(args[1] ?? ""));
  if (path !== UNKNOWN || takesCode || saysNothing) return machine.exec(argv, stdin);
  return machine.exec([TELLS.find(([tell]) => tell.test(first))?.[1] ?? "unnamed-program", ...args], stdin);
}
