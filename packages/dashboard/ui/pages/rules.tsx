import type { Example, Rule } from "@clawsentry/engine";
import type { CallView } from "@clawsentry/supervisor/wire";
import { useContext, useState } from "preact/hooks";
import { request } from "../gateway/request.js";
import { useResource, useTrial } from "../gateway/resource.js";
import { Trial } from "../parts/call-detail.js";
import { FilterSearch, FilterSelect, useQuery } from "../parts/filters.js";
import { RiskLabel, VERDICTS, VerdictLabel } from "../parts/labels.js";
import { Empty, Fact, Loaded, Page, Section } from "../parts/layout.js";
import { Code, Prose, Text } from "../parts/text.js";
import { holdsWords } from "../parts/words.js";
import { InboxContext } from "../shell/inbox.js";

type RuleView = Omit<Rule, "when">;

const RULE_VERDICTS = [
  ["defer", VERDICTS.defer],
  ["block", VERDICTS.block],
] as const;

const exampleText = (example: Example) =>
  typeof example === "string" ? example : `${example.tool} ${JSON.stringify(example.input)}`;

/** A rule's words name what it matched, which here is nothing in particular. */
const inGeneral = (words: string) => words.replaceAll("{target}", "‹target›");

function TryCommand() {
  const [command, setCommand] = useState("");
  const [cwd, setCwd] = useState("");
  const trial = useTrial(command.trim() ? JSON.stringify([command, cwd]) : undefined, () =>
    request<CallView>("/ahp/check", { command, cwd }),
  );

  const typing = { class: "code", spellcheck: false, autocapitalize: "off" } as const;
  return (
    <Section title="Try a command" count="It is judged by the current policy, and never run or recorded.">
      <div class="try">
        <label class="field">
          Command
          <textarea
            {...typing}
            rows={Math.min(8, command.split("\n").length)}
            placeholder="git push --force origin main"
            value={command}
            onInput={(event) => setCommand(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          In folder
          <input
            {...typing}
            placeholder="The gateway's own"
            value={cwd}
            onInput={(event) => setCwd(event.currentTarget.value)}
          />
        </label>
        <Trial label="Verdict" {...trial} />
      </div>
    </Section>
  );
}

function Examples({ name, examples }: { name: string; examples: readonly Example[] }) {
  return (
    <Fact name={name}>
      {examples.map(exampleText).map((text) => (
        <p key={text}>
          <Code text={text} />
        </p>
      ))}
    </Fact>
  );
}

function RuleRow({ rule, open }: { rule: RuleView; open: boolean }) {
  return (
    <details open={open}>
      <summary class="row rule">
        <VerdictLabel verdict={rule.verdict} />
        <strong class="clipped">
          <Text>{rule.id}</Text>
        </strong>
        <span class="muted clipped reason">
          <Prose>{inGeneral(rule.reason)}</Prose>
        </span>
        <RiskLabel risk={rule.risk} />
      </summary>
      <div class="detail">
        <dl class="facts">
          <Fact name="Why">
            <Prose>{inGeneral(rule.reason)}</Prose>
          </Fact>
          <Fact name="Safer">
            <Prose>{inGeneral(rule.safer)}</Prose>
          </Fact>
          <Fact name="Effects">{rule.effects.join(", ")}</Fact>
          <Examples name="Stops" examples={rule.examples.match} />
          <Examples name="Lets pass" examples={rule.examples.pass} />
        </dl>
      </div>
    </details>
  );
}

export function RulesPage() {
  const [{ q = "", verdict }] = useQuery();
  const list = useResource<{ rules: RuleView[] }>("/ahp/rules", { on: [] });
  const all = list.data?.rules;
  const named = all?.some(({ id }) => id === q);
  const rules = all?.filter((rule) => {
    const text = [rule.id, rule.reason, rule.safer, ...rule.effects, ...rule.examples.match.map(exampleText)];
    return (!verdict || rule.verdict === verdict) && (named ? rule.id === q : holdsWords(text.join(" "), q));
  });
  const { operator } = useContext(InboxContext);
  const tools = (
    <div class="filters">
      <FilterSearch label="Search rules" />
      <FilterSelect name="verdict" label="Verdict" any="Any verdict" options={RULE_VERDICTS} />
    </div>
  );
  return (
    <Page title="Rules">
      {operator && <TryCommand />}
      <Section title="Current policy" count={rules?.length} tools={tools}>
        <Loaded from={{ ...list, data: rules }}>
          {(found) =>
            found.length === 0 ? (
              <Empty title="No rule matches">
                Guards and model reviews also stop calls, but are not rules.
              </Empty>
            ) : (
              found.map((rule) => <RuleRow key={rule.id} rule={rule} open={found.length === 1} />)
            )
          }
        </Loaded>
      </Section>
    </Page>
  );
}
