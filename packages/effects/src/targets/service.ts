import type { Change } from "../effect.js";
import type { Invocation } from "../programs/invocation.js";
import type { Sign } from "./signs.js";

/** `run` has the program's whole command line, and `leaf` what follows the subcommand. */
export type SignReader = (run: Invocation, leaf: Invocation) => Sign[];

/** What a subcommand changes, or something else to do about it. */
export type Deed =
  | Change
  | ((run: Invocation, leaf: Invocation) => Change | undefined)
  | ((run: Invocation, leaf: Invocation) => void);

/** How a program chooses the database, cluster, cloud or host that it acts on, and which subcommands change it. */
export interface Service {
  names: string;
  /** Options that take a value, beside those in the program's entry. */
  values?: string;
  signs: SignReader;
  /** What holds for the commands that it runs. `true` is its own signs. */
  passesOn?: true | SignReader;
  /** Where the tests that it runs land, when that differs from `signs`. */
  testSigns?: SignReader;
  /** Keys are subcommands, written as in an entry's `commands`. */
  deeds?: Readonly<Record<string, Deed>>;
  /** For any other subcommand. */
  otherwise?: Deed;
  /** It runs a script or task, and its deed counts only if that shows none of its own. */
  delegates?: boolean;
  /** Options that name an env file for it to load. */
  envFiles?: string;
}
