import { UNKNOWN } from "../../text.js";
import type { Pick } from "../actions.js";
import type { Action } from "../program.js";

/**
 * Writes files of unknown names over those that the picked folders hold. An archive mostly brings new names, so it
 * is judged as a copy is. A project's template has the names that every project has, so it `erases`.
 */
export function overwritesIn(pick: Pick, { erases }: { erases: boolean }): Action {
  return (run) => {
    const { files } = run.machine;
    for (const folder of pick(run)) {
      const isOccupied = files.disk?.list
        ? files.disk.list(files.resolve(folder))?.some((name) => name !== ".git")
        : files.describe(folder).covers !== undefined;
      if (!isOccupied || files.isOwn(files.resolve(folder))) continue;
      const path = files.describe(`${folder}/?${UNKNOWN}`);
      run.machine.emit("write", path.path, { path, mode: "overwrite", erases, exists: true });
    }
  };
}
