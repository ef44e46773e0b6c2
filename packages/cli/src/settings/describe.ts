import type { Setting, SettingGroup } from "./setting.js";

const MASK = "********";

/** A value as it would be typed. A secret is masked, as are the parts of a URL that may hold one. */
export function showValue(setting: Setting, value: unknown): string {
  if (value === undefined) return "";
  if (setting.secret) return MASK;
  if (Array.isArray(value)) return value.join(",");
  const text = String(value);
  return /^https?:/i.test(text) ? text.replace(/(?<=\/\/)[^/]*(?=@)|(?<=\?).+/g, MASK) : text;
}

function withAliases({ description, aliases = [] }: Setting): string {
  const others = aliases.map((name) => ` Also read from \`${name}\`.`);
  return `${description.replace(/\.?$/, ".")}${others.join("")}`;
}

/** An env file with every setting commented out at its default. */
export function renderEnvExample(groups: readonly SettingGroup[]): string {
  const sections = groups.map(({ title, settings }) => {
    const entries = Object.entries(settings).map(([name, setting]) => {
      const otherwise = setting.otherwise ? ` Default: ${setting.otherwise}.` : "";
      const comment = `${setting.description}${otherwise}`.replaceAll("`", "");
      return `# ${comment}\n#${name}=${showValue(setting, setting.fallback)}\n`;
    });
    return `## ${title}\n\n${entries.join("\n")}`;
  });
  return sections.join("\n");
}

/** Only choices and ranges say more than the default does. A bad value's error names the rest. */
const limitsOf = ({ expects }: Setting) =>
  /^(one|any) of | from /.test(expects)
    ? ` Takes ${expects.replace(/^one of |^a (whole )?number from /, "")}.`
    : "";

/** A Markdown list for each group. */
export function renderSettings(groups: readonly SettingGroup[]): string {
  const sections = groups.map(({ title, settings }) => {
    const lines = Object.entries(settings).map(([name, setting]) => {
      const shown = showValue(setting, setting.fallback);
      const fallback = shown ? `\`${shown}\`` : setting.otherwise;
      return `- \`${name}\`${fallback ? ` (${fallback})` : ""}: ${withAliases(setting)}${limitsOf(setting)}\n`;
    });
    return `## ${title}\n\n${lines.join("")}`;
  });
  return sections.join("\n");
}
