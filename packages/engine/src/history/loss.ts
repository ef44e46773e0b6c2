/** Work that vanished in a call that did not say it would. */
export interface Loss {
  checkpoint: string;
  files: number;
  /** How many of them the checkpoint does not hold. */
  unsaved: number;
  /** The first 20, from the workspace where they lie in it. */
  paths: string[];
  /** For people: what went, and how to get it back. */
  message: string;
}
