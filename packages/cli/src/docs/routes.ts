import { ROUTES } from "@clawsentry/server/src/routes/index";

const HEADINGS = {
  ask: "For agents",
  read: "For either token",
  operate: "For the operator's token",
  member: "For a team member's token",
  open: "With no token",
};

/** The keys of an object's schema, or of each alternative of a union. */
function keysOf(schema: { type: string; entries?: object; options?: [] } | undefined): string[] {
  return [...new Set(schema?.options?.flatMap(keysOf) ?? Object.keys(schema?.entries ?? {}))];
}

function fields(label: string, schema: { type: string } | undefined): string {
  const names = keysOf(schema);
  return names.length > 0 ? ` ${label}: ${names.map((name) => `\`${name}\``).join(", ")}.` : "";
}

/** Every route with its parameters, by the token that it needs. */
export function renderRoutes(): string {
  const sections = Object.entries(HEADINGS).map(([needs, heading]) => {
    const lines = ROUTES.filter((route) => route.needs === needs).map(
      ({ method, path, summary, query, body }) =>
        `- \`${method.toUpperCase()} ${path.replace(":id", "{id}")}\`: ${summary}.${fields("Query", query)}${fields("Body", body)}\n`,
    );
    return `### ${heading}\n\n${lines.join("")}`;
  });
  return sections.join("\n");
}
