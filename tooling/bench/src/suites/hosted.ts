import { execFileSync, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { AUTH_CONTEXT_META_KEY, signAuthContext } from "@clawsentry/auth-context";
import { hostedConfig, SECRET, startWorker, TOKEN, turnRequest } from "@clawsentry/hosted-rig";
import { TABLETOP_SERVER } from "@clawsentry/tabletop-mcp";
import { createScratch, type Scratch } from "@clawsentry/testing";
import { bareNode, percentile, race, time } from "../measure.js";
import type { Figure, Suite } from "../suite.js";

const OPERATION = "campaign_query";
const PROTOCOL = "2026-07-28";
/** With no delay, the worker's own work is all that differs. Any real model takes longer than the last. */
const MODEL_DELAYS_MS = [0, 5, 20];

async function post(url: string, body: unknown, headers: Record<string, string> = {}): Promise<string> {
  const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  const response = await fetch(url, { ...init, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${text}`);
  return text;
}

function mustHaveReceipt(text: string): void {
  if (!text.includes("auth_context_receipt")) throw new Error(`The call was not verified: ${text}`);
}

/** The worker's MCP request, made by hand. */
async function callDirectly(url: string, input: object = {}): Promise<void> {
  const { system_id: _system, idempotency_key: _key, ...claims } = turnRequest().trusted_context;
  const fields = {
    ...claims,
    issuer: "sagasmith-web",
    target_service: "tabletop",
    allowed_operations: [OPERATION],
  };
  const params = {
    name: OPERATION,
    arguments: { campaign_id: claims.campaign_id, principal_id: claims.requester_principal, ...input },
    _meta: {
      "io.modelcontextprotocol/protocolVersion": PROTOCOL,
      "io.modelcontextprotocol/clientInfo": { name: "direct", version: "1" },
      "io.modelcontextprotocol/clientCapabilities": {},
      [AUTH_CONTEXT_META_KEY]: signAuthContext(SECRET, fields),
    },
  };
  const headers = {
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": PROTOCOL,
    "mcp-method": "tools/call",
    "mcp-name": OPERATION,
  };
  mustHaveReceipt(await post(url, { jsonrpc: "2.0", id: 1, method: "tools/call", params }, headers));
}

async function startTabletop(scratch: Scratch): Promise<string> {
  const env = { ...scratch.env, SAGASMITH_AUTH_CONTEXT_SECRET: SECRET };
  const child = spawn(process.execPath, [TABLETOP_SERVER, "--port", "0"], { env });
  scratch.onRemove(() => child.kill());
  return String((await once(child.stdout, "data"))[0]).replace(/^.* on |\s+$/g, "");
}

function memoryFigure(what: string, pid: number | undefined): Figure {
  const megabytes =
    Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
  return {
    what,
    measured: `${megabytes.toFixed(0)} MB resident; limit 110 MB`,
    ratio: megabytes / 110,
    target: { atMost: 1 },
  };
}

async function readyFigure(scratch: Scratch, config: object): Promise<Figure> {
  const ready: number[] = [];
  const bare: number[] = [];
  for (let round = 0; round < 7; round++) {
    bare.push(await time(() => bareNode(scratch.env)));
    const start = performance.now();
    const worker = await startWorker(scratch, { config });
    await (await fetch(`${worker.url}/health`)).text();
    ready.push(performance.now() - start);
    await worker.stop();
  }
  const [ours, floor] = [percentile(ready, 0.5), percentile(bare, 0.5)];
  const measured = `${ours.toFixed(0)} ms; node -e 0 ${floor.toFixed(0)} ms`;
  return { what: "hosted worker: start to /health", measured, ratio: ours / floor, target: { atMost: 15 } };
}

export const run: Suite = async () => {
  const scratch = createScratch();
  let delayMs = 0;
  const model = fork(new URL("../model-process.ts", import.meta.url));
  scratch.onRemove(() => model.kill());
  try {
    const [modelUrl] = await once(model, "message");
    const url = await startTabletop(scratch);
    const config = hostedConfig(modelUrl, { tabletop: { url, delegationSecret: SECRET } });
    const figures = [await readyFigure(scratch, config)];
    const worker = await startWorker(scratch, { config });
    figures.push(memoryFigure("hosted worker: idle memory", worker.child.pid));

    const takeRequests = async (): Promise<unknown[]> => {
      model.send(delayMs);
      return (await once(model, "message"))[0];
    };
    let made: unknown[] = [];
    const contenders = {
      async worker() {
        const request = turnRequest({ allowed_operations: [OPERATION] });
        mustHaveReceipt(
          await post(`${worker.url}/v1/chat/completions`, request, { authorization: `Bearer ${TOKEN}` }),
        );
      },
      collect: async () => {
        made = await takeRequests();
      },
      // The model requests of the turn just played, with its history.
      async direct() {
        for (const body of made) await post(`${modelUrl}/chat/completions`, body);
        await callDirectly(url);
      },
      discard: takeRequests,
      // What the worker asks before it shows the model a campaign's history.
      accessCheck: () => callDirectly(url, { view: "binding", payload: { campaign_id: "campaign-1" } }),
    };
    await race(100, contenders);
    for (delayMs of MODEL_DELAYS_MS) {
      const times = await race(delayMs > 0 ? 30 : 300, contenders);
      figures.push(
        {
          what: `hosted turn with one signed call, model answering in ${delayMs} ms`,
          measured: `${times.worker.toFixed(1)} ms; the same requests made directly ${times.direct.toFixed(1)} ms`,
          ratio: times.worker / times.direct,
          target: { atMost: 1.5 },
        },
        {
          what: "the same, to those requests and the worker's access check",
          measured: `the check made directly ${times.accessCheck.toFixed(1)} ms`,
          ratio: times.worker / (times.direct + times.accessCheck),
        },
      );
    }
    return [...figures, memoryFigure("hosted worker: memory after those turns", worker.child.pid)];
  } finally {
    await scratch.remove();
  }
};
