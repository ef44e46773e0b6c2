export { withoutBareHint } from "./hints.js";
export { BundleShelf, isolatedTools } from "./isolated/index.js";
export { Shortlist } from "./shortlist.js";
