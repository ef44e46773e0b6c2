import type { ToolContext } from "@clawsentry/agent";
import { isObject, Recent } from "@clawsentry/common";
import { parse, stringify } from "lossless-json";

type Fields = Record<string, unknown>;

const MAX_BUNDLES = 128;
/** Ten times what a bundle may have, so that one which is too large is refused for its size. */
const MAX_TEXT_CHARS = 1_000_000;
/** The model needs these to name the bundle, and to commit its proposal. */
const ALWAYS_SHOWN = ["bundle_id", "purpose", "bundle_receipt"];

const isBundle = (value: unknown): value is Fields & { bundle_id: string } =>
  isObject(value) && typeof value.bundle_id === "string" && isObject(value.bundle_receipt);
const sizeOf = (value: unknown) => stringify(value)?.length ?? 0;

/** A result is a bundle, or wraps one. Its numbers stay as written, since the digest covers `1.0`. */
function bundleIn(text: string) {
  try {
    const result = parse(text);
    return [result, ...(isObject(result) ? Object.values(result) : [])].find(isBundle);
  } catch {
    return undefined;
  }
}

/** The bundle less its largest sections, as JSON that fits. */
function abridged(bundle: Fields, maxChars: number): string {
  const left_out: string[] = [];
  const note = "Pass bundle_id to portray_npc or isolated_evaluate, which have the whole bundle.";
  const shown: Fields = { note, left_out, ...bundle };
  const sections = Object.keys(bundle).filter((key) => !ALWAYS_SHOWN.includes(key));
  for (const key of sections.sort((a, b) => sizeOf(bundle[b]) - sizeOf(bundle[a]))) {
    if (sizeOf(shown) <= maxChars) break;
    delete shown[key];
    left_out.push(key);
  }
  return stringify(shown) ?? "";
}

type Holder = Pick<ToolContext, "sessionKey" | "principal">;
const keyOf = ({ sessionKey, principal }: Holder, id: string) => JSON.stringify([sessionKey, principal, id]);

/** The newest bundles that servers returned, each for the session and the person that asked for it. */
export class RecentBundles {
  readonly #bundles = new Recent<Fields>(MAX_BUNDLES);

  /** Keeps the bundle in a result, if there is one. Gives what the model is to read. */
  keep(result: string, holder: Holder, maxChars: number): string {
    const bundle = result.length <= MAX_TEXT_CHARS && result.includes('"bundle_receipt"') && bundleIn(result);
    if (!bundle) return result;
    this.#bundles.set(keyOf(holder, bundle.bundle_id), bundle);
    return result.length <= maxChars ? result : abridged(bundle, maxChars);
  }

  take(id: string, holder: Holder): Fields {
    const bundle = this.#bundles.get(keyOf(holder, id));
    if (!bundle) throw new Error(`no bundle ${id} is at hand: ask the server for a new one`);
    return bundle;
  }
}
