export { withoutBareHint } from "./hints.js";
export { isolatedTools, RecentBundles } from "./isolated/index.js";
export { Shortlist } from "./shortlist.js";
