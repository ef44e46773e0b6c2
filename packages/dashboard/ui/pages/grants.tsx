import type { GrantView } from "@clawsentry/supervisor/wire";
import { useContext } from "preact/hooks";
import { request } from "../gateway/request.js";
import { useAction, useResource } from "../gateway/resource.js";
import { count } from "../parts/labels.js";
import { Empty, Loaded, Page, Problem } from "../parts/layout.js";
import { SteadyButton } from "../parts/steady.js";
import { Code, Text } from "../parts/text.js";
import { Ago, TimeLeft } from "../parts/time.js";
import { announcement, InboxContext } from "../shell/inbox.js";

function GrantRow({ grant, onRevoked }: { grant: GrantView; onRevoked(): void }) {
  const { id, frees, project, by, created_at, expires_at, uses, last_used_at } = grant;
  const { operator } = useContext(InboxContext);
  const { error, run } = useAction();
  const revoke = () =>
    run(async () => {
      await request(`/ahp/grants/${encodeURIComponent(id)}/revoke`, {});
      announcement.value = "Revoked";
      onRevoked();
    });
  return (
    <li class="row grant">
      <div id={id}>
        {frees.map((freed) => (
          <p key={freed} class="effect">
            <Text>{freed}</Text>
          </p>
        ))}
        <p class="muted">
          In <Code text={project} />
        </p>
        <p class="muted">
          By <Text>{by}</Text>, <Ago at={created_at} /> ·{" "}
          {last_used_at ? (
            <>
              Used {uses === 1 ? "once" : `${count(uses)} times`}, last <Ago at={last_used_at} />
            </>
          ) : (
            "Not used yet"
          )}{" "}
          · {expires_at ? <TimeLeft until={expires_at} ends="Ends" /> : "Until revoked"}
        </p>
        <Problem>{error}</Problem>
      </div>
      {operator && (
        <SteadyButton aria-describedby={id} onPress={revoke}>
          Revoke
        </SteadyButton>
      )}
    </li>
  );
}

export function GrantsPage() {
  const list = useResource<{ grants: GrantView[] }>("/ahp/grants", { on: ["decision", "defer_resolved"] });
  return (
    <Page title="Grants">
      <Loaded from={list}>
        {({ grants }) =>
          grants.length === 0 ? (
            <Empty title="No lasting grants">
              Answer a call with “Always, in this project”, or run <code>clawsentry allow 'COMMAND'</code>.
            </Empty>
          ) : (
            <ol aria-label="Lasting grants">
              {grants.map((grant) => (
                <GrantRow key={grant.id} grant={grant} onRevoked={list.refresh} />
              ))}
            </ol>
          )
        }
      </Loaded>
    </Page>
  );
}
