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
