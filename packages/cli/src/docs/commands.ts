import { Command, type Option } from "commander";
import { COMMANDS } from "../commands/index.js";
import { addOperatorFlags } from "../operator/connect.js";
import type { App } from "../program/app.js";

/** Commands are only described here, so no action runs. */
const IDLE_APP: App = {
  version: "",
  config() {
    throw new Error("A command read its settings outside its action");
  },
};

const keyOf = ({ flags, description }: Option) => `${flags} ${description}`;
const help = new Command().createHelp();

/** `explained` holds the flags that the page has explained so far, which later commands only name. */
function describe(command: Command, parents: string, explained: Set<string>): string {
  const name = `${parents}${command.name()}`;
  const operands = command.registeredArguments.map((each) => {
    const word = each.argChoices?.join("|") ?? `${each.name()}${each.variadic ? "..." : ""}`;
    return each.required ? `<${word}>` : `[${word}]`;
  });
  const options = command.options.filter(({ hidden, long }) => !hidden && long !== "--env-file");
  const named = options.filter((each) => each.long === "--json" || explained.has(keyOf(each)));
  const lines = options
    .filter((option) => !named.includes(option))
    .map(({ flags, description, argChoices }) => {
      return `- \`${flags}\`: ${description}${argChoices ? ` (${argChoices.join(", ")})` : ""}\n`;
    });
  for (const option of options) explained.add(keyOf(option));
  const summary = [
    `**\`${[name, ...operands].join(" ")}\`**: ${command.description().replace(/\.?$/, ".")}`,
    ...command.aliases().map((alias) => `Alias: \`${alias}\`.`),
    ...(named.length > 0 ? [`Takes ${named.map(({ long }) => `\`${long}\``).join(", ")}.`] : []),
  ];
  const subcommands = help.visibleCommands(command).filter((each) => each.name() !== "help");
  return [
    `${summary.join(" ")}\n`,
    ...(lines.length > 0 ? [lines.join("")] : []),
    ...subcommands.map((each) => describe(each, `${name} `, explained)),
  ].join("\n");
}

/** Every command with its flags, in the groups of `--help`. */
export async function renderCommands(): Promise<string> {
  const explained = new Set(addOperatorFlags(new Command()).options.map(keyOf));
  let page = "";
  for (const group of new Set(COMMANDS.map((entry) => entry.group))) {
    page += `## ${group}\n\n`;
    for (const { name, aliases = [], summary, load } of COMMANDS.filter((entry) => entry.group === group)) {
      const command = new Command(name).aliases(aliases);
      await (await load()).define(command, IDLE_APP);
      page += `${describe(command.description(summary), "", explained)}\n`;
    }
  }
  return `${page.trimEnd()}\n`;
}
