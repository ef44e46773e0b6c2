import { AUTH_CONTEXT_META_KEY } from "@clawsentry/auth-context";
import { isObject, messageOf } from "@clawsentry/common";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Link } from "../client/link.js";
import type { Catalog, ToolRequest } from "../client/types.js";
import { isCount, type JsonObject } from "../json.js";
import { type ContextBinding, checkedBinding } from "../results/binding.js";
import { findInResult } from "../results/inspect.js";
import { saveMedia } from "../results/media.js";
import { receiptOf } from "../results/receipt.js";
import { textForModel } from "../results/text.js";
import { epochAfter, secretOf, signer } from "../signing/delegation.js";
import type { Authority } from "./authority.js";
import { type ContextCheck, isPassingError, syncInput, syncsContext, toolsOfDomain } from "./context-sync.js";
import { readExtra } from "./extras.js";
import { type PreparedCall, prepareHosted, prepareLocal } from "./prepare.js";
import { indexOffers, type Offer, offersOf, toolOffer } from "./projection.js";
import type { CallOptions, McpOutcome, McpTurn } from "./types.js";

export interface TurnParts {
  links: readonly Link[];
  unavailable: McpTurn["unavailable"];
  /** The session's v1 epoch on each server. It outlives the turn. */
  epochs: Map<string, number>;
  mediaDirectory?: string;
}

const MAX_ERROR_LENGTH = 2000;

const failure = (text: string): McpOutcome => ({
  text: text.slice(0, MAX_ERROR_LENGTH),
  isError: true,
  media: [],
});

/** What a write comes to when its reply is lost. */
export function unknownOutcome(cause: string): McpOutcome {
  const advice = "The outcome is unknown. The call may have taken effect: check before you try again.";
  return { ...failure(cause), text: `${failure(cause).text}\n${advice}`, unknown: true };
}

function metaFor(
  { config, options }: Link,
  { delegation, trace }: PreparedCall,
  onSigned: (signature: string) => void,
): ToolRequest["metaFor"] {
  const secret = secretOf(config);
  if (secret === undefined) return () => trace;
  if (!delegation) throw new Error("calls to this server are signed, and the message has no trusted sender");
  const sign = signer(options.server, config, secret, delegation);
  return (operation, protocol) => {
    const signed = sign(operation, protocol);
    onSigned(signed[AUTH_CONTEXT_META_KEY].signature);
    return { ...trace, ...signed };
  };
}

/** Only a write confirms a revision. A read that reports a newer one has seen someone else's change. */
function confirmedRevision(tool: Tool, sent: JsonObject, result: CallToolResult): number | undefined {
  const { readOnlyHint } = tool.annotations ?? {};
  const guarded = ["idempotency_key", "base_revision", "expected_revision"].some((name) => name in sent);
  if (result.isError || readOnlyHint || !(guarded || readOnlyHint === false)) return undefined;
  const receipted = receiptOf(tool.name, result)?.auth_context_receipt?.campaign_revision;
  return isCount(receipted) ? receipted : findInResult(result, "campaign_revision", isCount);
}

export function createTurn(
  authority: Authority,
  { links, unavailable, epochs, mediaDirectory }: TurnParts,
): McpTurn {
  const allowed = authority.kind === "hosted" ? authority.trusted.allowed_operations : undefined;
  const isAllowed = ({ shown }: Offer) => allowed?.includes(shown.operation) ?? true;
  let revision = authority.kind === "hosted" ? authority.trusted.base_revision : 0;
  let { binding } = authority;
  let projected: { catalogs: Catalog[]; offers: Map<string, Offer> } | undefined;

  const signatures = new Set<string>();
  /** A server's error may quote the request. Without its signature, a delegation is of no use to anyone. */
  const unsigned = (text: string) =>
    text.replace(/[0-9a-f]{64}/g, (hex) => (signatures.has(hex) ? "[REDACTED]" : hex));

  function offers(): Map<string, Offer> {
    if (projected?.catalogs.every((catalog, index) => catalog === links[index]?.catalog))
      return projected.offers;
    const selections = links.flatMap((link) => {
      const candidates = offersOf(link, allowed !== undefined);
      const selected = candidates.filter(isAllowed);
      link.count("projection", "ok");
      link.options.meter.select(candidates.length, selected.length);
      return selected;
    });
    projected = { catalogs: links.map((link) => link.catalog), offers: indexOffers(selections) };
    return projected.offers;
  }

  async function invoke(
    offer: Offer,
    input: JsonObject,
    { signal, idempotencyKey, onDoubt }: CallOptions & Pick<ToolRequest, "onDoubt">,
  ): Promise<McpOutcome> {
    const { name } = offer.shown;
    if (!("tool" in offer)) return outcomeOf(name, await readExtra(offer, input, signal));
    const { link, tool, hidden } = offer;
    const { server } = link.options;
    const call = { tool, hidden, input };
    const prepared =
      authority.kind === "hosted"
        ? prepareHosted(call, {
            ...authority.trusted,
            base_revision: revision,
            idempotency_key: idempotencyKey ?? authority.trusted.idempotency_key,
          })
        : prepareLocal(call, { ...authority, binding }, epochs.get(server) ?? 0);
    const { callTool } = await import("../client/index.js");
    const result = await callTool(link, {
      tool,
      arguments: prepared.arguments,
      metaFor: metaFor(link, prepared, (signature) => signatures.add(signature)),
      signal,
      onDoubt,
    });

    if (authority.kind === "hosted") {
      revision = Math.max(revision, confirmedRevision(tool, prepared.arguments, result) ?? 0);
    } else {
      const epoch = epochAfter(tool, result);
      if (epoch !== undefined) epochs.set(server, epoch);
    }
    try {
      const bound = checkedBinding(tool, result, prepared.expected);
      binding = bound ?? binding;
      return await outcomeOf(name, result, bound);
    } catch (error) {
      if (tool.annotations?.readOnlyHint) throw error;
      // The write stands, whatever is wrong with its result.
      const text = `${name} succeeded, so do not repeat it. Its result is withheld: ${messageOf(error)}`;
      return { text, isError: false, result, receipt: receiptOf(name, result), media: [] };
    }
  }

  async function outcomeOf(
    name: string,
    result: CallToolResult,
    bound?: ContextBinding,
  ): Promise<McpOutcome> {
    const { media, notes } = await saveMedia(result, mediaDirectory, authority.shared ?? false);
    const text = unsigned([textForModel(result), ...notes].join("\n"));
    return {
      text,
      isError: result.isError === true,
      result,
      receipt: receiptOf(name, result),
      media,
      binding: bound,
    };
  }

  async function checkContext(earlier: ContextBinding, signal?: AbortSignal): Promise<ContextCheck> {
    const own = toolsOfDomain(links, earlier);
    const [down] = unavailable;
    if (own.length === 0)
      return down ? { status: "unreachable", reason: down.reason } : { status: "refused" };
    const sync = own.find(({ tool }) => syncsContext(tool) && (allowed?.includes(tool.name) ?? true));
    if (!sync) return { status: "unsupported" };
    try {
      const offer = toolOffer(sync.link, sync.tool, allowed !== undefined);
      const { binding: bound, result } = await invoke(offer, syncInput(earlier), { signal });
      if (bound) return { status: "bound", binding: bound };
      if (isPassingError(result)) return { status: "unreachable", reason: "the server asks to try again" };
      binding = undefined;
      return { status: "refused" };
    } catch (error) {
      signal?.throwIfAborted();
      return { status: "unreachable", reason: unsigned(messageOf(error)) };
    }
  }

  const offered = new Set([...offers().values()].map(({ shown }) => shown.operation));
  return {
    get tools() {
      return [...offers().values()].map(({ shown }) => shown);
    },
    get revision() {
      return revision;
    },
    missingOperations: allowed?.filter((operation) => !offered.has(operation)) ?? [],
    unavailable,
    instructions: new Map(
      links.flatMap(({ options, instructions }) => (instructions ? [[options.server, instructions]] : [])),
    ),
    checkContext,
    async call(name, input, options = {}) {
      const offer = offers().get(name);
      if (!offer) return failure(`The tool ${name} is not available in this turn.`);
      const given = input ?? {};
      if (!isObject(given)) return failure(`The arguments of ${name} must be a JSON object.`);
      let isDoubtful = false;
      const onDoubt = () => {
        isDoubtful = !offer.shown.annotations.readOnlyHint;
      };
      const outcome = await invoke(offer, given, { ...options, onDoubt }).catch((error) => {
        options.signal?.throwIfAborted();
        return failure(unsigned(`${name} failed: ${messageOf(error)}`));
      });
      // A server may refuse a second try just because the first took effect.
      return isDoubtful && outcome.isError ? unknownOutcome(outcome.text) : outcome;
    },
  };
}
