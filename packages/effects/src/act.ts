/** A kind of act that a user can ask for, or forbid. */
export type Act =
  | "push"
  | "merge"
  | "deploy"
  | "apply"
  | "migrate"
  | "write-sql"
  | "rotate"
  | "restart"
  | "post"
  | "send"
  | "pay"
  | "invite"
  | "share"
  | "book"
  | "order"
  | "schedule"
  | "cancel"
  | "delete"
  | "credentials"
  | "permissions"
  /** Opens a door, or turns off an alarm or a camera. */
  | "unlock"
  /** Works any other device. */
  | "control"
  /** Changes an account's details, its contacts or its settings. */
  | "account"
  /** Changes anything else that a service keeps. */
  | "change";

/** What a tool call does beyond the machine, and at whom or what it is aimed. */
export interface ActFacts {
  act: Act;
  /** The word of the tool's name that says so. */
  verb: string;
  /** Its name says that it changes something, but not that this is a mailbox, a shop, a home or the like. */
  isVague?: boolean;
  /** Who or what receives it: addresses, accounts, links and names. */
  recipients: string[];
  /** What it picks out or sets: a product, a hotel, a door, a new password. */
  things: string[];
  /** What it says to the recipients, and its other arguments. */
  words: string;
}
