import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { useSteady } from "../parts/steady.js";
import { nameOf, useKeys } from "../shell/keys.js";

export const ALLOW_KEYS = "Control+Enter";

/** Someone pressed a plain key that they may have expected to allow. */
export const triedPlainKey = signal(false);

interface AllowProps {
  children: string;
  class?: string;
  busy?: boolean;
  /** The keys that press it from anywhere on the page, while `seen` says that the call is in view. */
  shortcut?: { keys: string; seen(): boolean };
  /** The keys to show on it, where they are not its shortcut. */
  hint?: string;
  takesFocus?: boolean;
  onAllow(): unknown;
}

/** The only way to allow a call. No key that is part of typing presses it, not even Enter or Space. */
export function AllowButton({
  children,
  class: style,
  busy,
  shortcut,
  hint,
  takesFocus,
  onAllow,
}: AllowProps) {
  const { ref, steady, accepts } = useSteady();
  const press = (event: UIEvent) => !busy && accepts(event) && onAllow();
  useKeys(shortcut ? { [shortcut.keys]: (event) => shortcut.seen() && press(event) } : {});
  useLayoutEffect(() => {
    if (takesFocus) ref.current?.focus();
  }, []);
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (event.type === "keyup" || event.repeat) return;
    if ([ALLOW_KEYS, shortcut?.keys].includes(nameOf(event))) press(event);
    else triedPlainKey.value = true;
  };
  const keys = shortcut?.keys ?? hint;
  return (
    <button
      type="button"
      ref={ref}
      class={style}
      aria-disabled={!steady || busy}
      aria-keyshortcuts={keys}
      onClick={press}
      onKeyDown={onKey}
      onKeyUp={onKey}
    >
      {children}{" "}
      {keys && (
        <kbd aria-hidden>
          {keys.replace("Control+", "Ctrl ").replace("Shift+", "⇧").replace("Enter", "↵")}
        </kbd>
      )}
    </button>
  );
}
