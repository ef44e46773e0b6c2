import type { Limits } from "../limits.js";
import type { Listings } from "./listings.js";
import type { Objects } from "./objects.js";
import type { Timeline } from "./timeline.js";

/** What every part of the history works with. */
export interface Store {
  directory: string;
  objects: Objects;
  listings: Listings;
  timeline: Timeline;
  limits: Limits;
  /** Real paths that are never saved: the history itself, and the guard's other state. */
  excluded: readonly string[];
  now(): number;
}
