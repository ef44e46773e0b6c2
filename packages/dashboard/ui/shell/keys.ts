import { useLayoutEffect, useRef } from "preact/hooks";
import { shortcuts } from "./preferences.js";

/** Such as `d`, `?` or `Control+Shift+Enter`. Command counts as Control, and a letter's case does not count. */
export function nameOf({ key = "", ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isCharacter = key.length === 1;
  const held = [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && !isCharacter && "Shift"];
  return [...held.filter(Boolean), isCharacter ? key.toLowerCase() : key].join("+");
}

export const isInField = ({ target }: Event) =>
  target instanceof Element && target.closest("input, textarea, select, dialog") !== null;

/** Shortcuts. They rest while one types or a dialog is open, and a held key counts once. */
export function useKeys(bindings: Record<string, (event: KeyboardEvent) => unknown>): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (shortcuts.value === "off" || event.repeat || isInField(event)) return;
      // On a link or an answer's button, Enter in any form belongs to that.
      if (event.key === "Enter" && document.activeElement?.matches("a, .answer button")) return;
      const action = latest.current[nameOf(event)];
      if (!action) return;
      event.preventDefault();
      action(event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
