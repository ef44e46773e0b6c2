import type { MachineView, MemberView } from "@clawsentry/supervisor/wire";
import { Link } from "wouter-preact";
import { withQuery } from "../gateway/request.js";
import { useMembers } from "../gateway/team.js";
import { Empty, Loaded, Page } from "../parts/layout.js";
import { Text } from "../parts/text.js";
import { Ago } from "../parts/time.js";

const POLICY = { current: "Current", outdated: "Out of date", none: "None" };

function Hooks({ machine: { hooks, agents, left } }: { machine: MachineView }) {
  const off = agents.filter(({ on }) => !on);
  if (hooks === "on") return <>On</>;
  if (hooks === "silent") return <strong class="urgent">Silent for days</strong>;
  return (
    <>
      <strong class="urgent">{left ? "Left the team" : off.length > 0 ? "Off" : "None installed"}</strong>
      {off.map(({ agent, problem }) => (
        <p key={agent} class="muted">
          <Text>{problem ?? agent}</Text>
        </p>
      ))}
    </>
  );
}

function Row({ person, machine }: { person: MemberView; machine?: MachineView }) {
  const { name, role, revoked_at } = person;
  return (
    <tr>
      <td>
        <span class="name">
          {role === "member" ? (
            <Link href={withQuery("/", { member: name })}>
              <Text>{name}</Text>
            </Link>
          ) : (
            <Text>{name}</Text>
          )}
        </span>{" "}
        {role === "operator" && <span class="tag">Operator</span>}
        {revoked_at && <span class="tag enforced">Revoked</span>}
      </td>
      <td class="muted wide">
        <Text>{machine?.machine}</Text>
      </td>
      <td>
        {machine && (machine.connected && !revoked_at ? "Connected" : <Ago at={machine.last_seen_at} />)}
        {!machine && role === "member" && <span class="muted">Has not joined</span>}
      </td>
      <td class="muted wide">
        <Text>{machine?.version}</Text>
      </td>
      <td class={machine?.policy === "outdated" ? "urgent" : undefined}>
        {machine && POLICY[machine.policy]}
      </td>
      <td>{machine && !revoked_at && <Hooks machine={machine} />}</td>
    </tr>
  );
}

export function TeamPage() {
  return (
    <Page title="Team">
      <Loaded from={useMembers()}>
        {({ members }) =>
          members.length === 0 ? (
            <Empty title="Nobody has been invited">
              Each member judges calls on their own machine, under one policy. Start with{" "}
              <code>clawsentry team invite NAME</code>.
            </Empty>
          ) : (
            <table class="team">
              <thead>
                <tr>
                  <th>Name</th>
                  <th class="wide">Machine</th>
                  <th>Seen</th>
                  <th class="wide">Version</th>
                  <th>Policy</th>
                  <th>Hooks</th>
                </tr>
              </thead>
              <tbody>
                {members.flatMap((person) =>
                  (person.machines.length > 0 ? person.machines : [undefined]).map((machine) => (
                    <Row
                      key={`${person.role} ${person.name} ${machine?.last_seen_at}`}
                      person={person}
                      machine={machine}
                    />
                  )),
                )}
              </tbody>
            </table>
          )
        }
      </Loaded>
    </Page>
  );
}
