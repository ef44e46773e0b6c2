import type { Span } from "../effect.js";

/** Where a secret's value lies in a text. Its name, prefix of a header and quotes lie outside. */
export interface Secret extends Span {
  /** Such as `github-token`, `private-key`, `url-password` or `assignment`. */
  kind: string;
  /** The value has a known key's format, so it is a secret whatever surrounds it. */
  recognised: boolean;
}

export interface Detector {
  /** A cheap pattern without which `find` would find nothing. It is looked for in the text in lower case. */
  hint: string;
  /** The hint is looked for in the text as it is. */
  exactCase?: true;
  find(text: string, found: Secret[]): void;
}

export interface Value {
  start: number;
  end: number;
  text: string;
  quoted: boolean;
  /** It has spaces in it. */
  phrase?: boolean;
  /** It is a run of letters, digits and signs in no order. */
  random?: boolean;
}
