import type { MetadataExtractor } from "@ai-sdk/openai-compatible";
import * as v from "valibot";
import type { Json } from "../types.js";

const Detail = v.looseObject({
  type: v.string(),
  text: v.nullish(v.string()),
  signature: v.nullish(v.string()),
  format: v.nullish(v.string()),
});
const Carrier = v.optional(v.object({ reasoning_details: v.nullish(v.array(Detail)) }));
const Reply = v.object({ choices: v.array(v.object({ message: Carrier, delta: Carrier })) });
type Detail = v.InferOutput<typeof Detail>;

/** Claude and Gemini refuse their own reasoning text when it comes back without its signature. */
const lacksSignature = ({ type, signature, format }: Detail) =>
  type === "reasoning.text" && !signature && /^(anthropic|google)/.test(format ?? "");

/** Keeps OpenRouter's `reasoning_details` under `key`. A stream sends a text in pieces, which are joined. */
export function reasoningDetails(key: string): MetadataExtractor {
  function createStreamExtractor() {
    const details: Detail[] = [];
    return {
      processChunk(chunk: unknown) {
        const choice = v.is(Reply, chunk) ? chunk.choices[0] : undefined;
        for (const detail of (choice?.delta ?? choice?.message)?.reasoning_details ?? []) {
          const last = details.at(-1);
          if (last?.type === "reasoning.text" && detail.type === last.type && !last.signature) {
            last.text = (last.text ?? "") + (detail.text ?? "");
            last.signature = detail.signature;
            last.format ??= detail.format;
          } else details.push({ ...detail });
        }
      },
      buildMetadata() {
        const kept = details.filter((detail) => !lacksSignature(detail));
        return kept.length > 0 ? { [key]: { reasoning_details: kept as Json } } : undefined;
      },
    };
  }
  return {
    createStreamExtractor,
    async extractMetadata({ parsedBody }) {
      const whole = createStreamExtractor();
      whole.processChunk(parsedBody);
      return whole.buildMetadata();
    },
  };
}
