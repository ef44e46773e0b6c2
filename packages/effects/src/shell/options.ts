import { ARGUMENTS } from "../scope.js";
import { isKnown } from "../text.js";
import { type Builtin, ended, stopFollowing, succeeded } from "./flow.js";
import { GAP, shuffled } from "./lists.js";
import { print } from "./output.js";

export const ERREXIT = "%errexit";
export const NOUNSET = "%nounset";
export const ALLEXPORT = "%allexport";

const FOLLOWED = new Map(
  Object.entries({
    e: ERREXIT,
    errexit: ERREXIT,
    u: NOUNSET,
    nounset: NOUNSET,
    a: ALLEXPORT,
    allexport: ALLEXPORT,
  }),
);
/** These change no value, or only make a wildcard match less than it is judged to. */
const HARMLESS_SET =
  /^(?:[bfhmvxCEHT]|pipefail|xtrace|verbose|noglob|noclobber|errtrace|functrace|monitor|notify|hashall|history|histexpand|emacs|vi|ignoreeof)$/;
const HARMLESS_SHOPT =
  /^(?:-[supq]+|nullglob|dotglob|extglob|globstar|expand_aliases|inherit_errexit|checkwinsize|hist\w+)$/;

export const set: Builtin = (frame, args, words) => {
  const { machine } = frame;
  const { scope } = machine;
  if (args.length === 0) print(frame, machine.wholeEnvironment());
  let at = 0;
  let isFollowed = true;
  for (; /^[-+]\w+$/.test(args[at] ?? ""); at++) {
    const [sign, ...letters] = args[at] ?? "";
    for (const letter of letters) {
      const option = letter === "o" ? (args[++at] ?? "verbose") : letter;
      const key = FOLLOWED.get(option);
      if (key) scope.set(key, sign === "-" ? "" : undefined);
      else if (/^(?:B|braceexpand|k|keyword)$/.test(option))
        machine.emit("unknown", "it changes how the shell reads words", {});
      else isFollowed &&= HARMLESS_SET.test(option);
    }
  }
  const first = args[at];
  if (first !== undefined && !isKnown(first.charAt(0))) {
    // It may be nothing at all, or more options.
    scope.setAlternatives(ARGUMENTS, [shuffled(args.slice(at)), ...scope.alternatives(ARGUMENTS)]);
    scope.setAlternatives(ERREXIT, [undefined, ...scope.alternatives(ERREXIT)]);
    return ended(frame);
  }
  const endsOptions = first === "--" || first === "-";
  if (first !== undefined && (first !== "-" || at + 1 < args.length)) {
    isFollowed &&= !words.slice(0, at).includes(GAP) && (endsOptions || !/^[-+]/.test(first));
    scope.set(ARGUMENTS, words.slice(at + Number(endsOptions)));
  }
  if (isFollowed) return succeeded(frame);
  stopFollowing(frame, "everything");
  return ended(frame);
};

export const shopt: Builtin = (frame, args) => {
  if (/^-\w*[su]/.test(args[0] ?? "") && !args.every((arg) => HARMLESS_SHOPT.test(arg)))
    stopFollowing(frame, "everything");
  return ended(frame);
};
