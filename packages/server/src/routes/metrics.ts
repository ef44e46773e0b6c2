import { isLoopback } from "@clawsentry/common";
import type { MetricFamily } from "@clawsentry/supervisor";
import { isLocal } from "../http/access.js";
import { failure, unauthorized } from "../http/context.js";
import { route } from "../http/route.js";
import type { LlmUsage } from "../options.js";

const CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

function renderFamily({ name, help, type, samples }: MetricFamily): string {
  const lines = samples.map(({ suffix = "", labels, value }) => {
    const pairs = Object.entries(labels).map(
      ([key, text]) => `${key}="${text.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n")}"`,
    );
    return `${name}${suffix}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}\n`;
  });
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${lines.join("")}`;
}

function usageFamilies({ calls, tokens }: Pick<LlmUsage, "calls" | "tokens">): MetricFamily[] {
  const counter = (name: string, help: string, rows: readonly { count: number }[]): MetricFamily => ({
    name: `clawsentry_${name}`,
    help,
    type: "counter",
    samples: rows.map(({ count, ...labels }) => ({ labels, value: count })),
  });
  return [
    counter("llm_calls_total", "Calls to reviewing models.", calls),
    counter("llm_tokens_total", "Tokens that reviewing models took and gave.", tokens),
  ];
}

export const metricsRoute = route({
  method: "get",
  path: "/metrics",
  summary: "Prometheus metrics",
  needs: "open",
  response: CONTENT_TYPE,
  async handle({ context }, { supervisor, llmUsage, options, access }) {
    if (options.metrics === "off") return failure(404, "Metrics are turned off");
    const { incoming } = context.env;
    const isOpen = options.metrics
      ? options.metrics === "open"
      : isLoopback(options.host ?? "127.0.0.1") && isLocal(incoming);
    if (!isOpen && !access.permits(incoming, "read")) return unauthorized();
    const families = [
      ...(await supervisor.metrics()),
      ...usageFamilies(llmUsage?.() ?? { calls: [], tokens: [] }),
    ];
    return new Response(families.map(renderFamily).join(""), { headers: { "content-type": CONTENT_TYPE } });
  },
});
