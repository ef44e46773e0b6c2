import type { FunctionComponent } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { Empty, Loaded, Page } from "../parts/layout.js";
import { InboxContext } from "../shell/inbox.js";

/** Only those who open the chat download it and its Markdown parser. */
export function ChatPage() {
  const [loaded, setLoaded] = useState<{ data?: { Chat: FunctionComponent }; error?: string }>({});
  useEffect(() => {
    import("../chat/chat.js").then(
      (data) => setLoaded({ data }),
      () => setLoaded({ error: "The chat could not be loaded." }),
    );
  }, []);
  const { operator } = useContext(InboxContext);
  if (loaded.data && operator) return <loaded.data.Chat />;
  return (
    <Page title="Chat">
      {operator === false && <Empty title="The chat needs the operator's token" />}
      <Loaded from={{ ...loaded, refresh: () => location.reload() }}>{() => null}</Loaded>
    </Page>
  );
}
