import { useRef } from "preact/hooks";
import { Icon } from "../parts/icon.js";
import { useKeys } from "./keys.js";
import { shortcuts } from "./preferences.js";

const SHORTCUTS: [action: string, ...keys: string[]][] = [
  ["Allow once", "Ctrl", "Enter"],
  ["Allow for the session", "Ctrl", "Shift", "Enter"],
  ["Deny, with a message", "D"],
  ["Edit, then allow", "E"],
  ["Next approval", "J"],
  ["Previous approval", "K"],
  ["Pause or resume the feed", "P"],
  ["Search", "/"],
  ["Go to a page", "1", "2", "3", "4", "5", "6", "7"],
  ["This list", "?"],
];

export function ShortcutHelp() {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  const toggle = () => {
    shortcuts.value = shortcuts.value === "on" ? "off" : "on";
  };
  useKeys({ "?": open });
  return (
    <>
      <button type="button" class="with-keyboard" onClick={open}>
        <Icon name="keys" />
        <span>Shortcuts</span>
      </button>
      <dialog ref={dialog} aria-labelledby="shortcuts-title">
        <h2 id="shortcuts-title">Keyboard shortcuts</h2>
        <dl>
          {SHORTCUTS.map(([action, ...keys]) => (
            <div key={action}>
              <dt>{action}</dt>
              <dd>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
        <div class="actions">
          <label class="check">
            <input type="checkbox" checked={shortcuts.value === "on"} onChange={toggle} /> Use these shortcuts
          </label>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
      </dialog>
    </>
  );
}
