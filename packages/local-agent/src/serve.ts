import type { ChannelStatus, HubOptions } from "@clawsentry/channels";
import { connectChannels } from "./channels.js";
import { type ApiServer, startApi } from "./http/server.js";
import type { LocalAgent } from "./local-agent.js";
import type { Origin, Outlet } from "./types.js";

/** A terminal chat that is open takes its own jobs first. */
const TERMINAL_GRACE_MS = 1500;

export interface Serving extends ApiServer {
  /** Resolves once each channel has connected, or has failed its first try. */
  channels: Promise<ChannelStatus[]>;
}

export interface ServeOptions extends Pick<HubOptions, "custom"> {
  /** Hears that a job or a subagent spoke in a session with no chat open, but not what it said, which may be private. */
  onUnheard(notice: string): void;
}

/** Runs the API, the chat page's routes, the channels and the upkeep. Closing it closes the agent. */
export async function serve(agent: LocalAgent, { onUnheard, custom }: ServeOptions): Promise<Serving> {
  const unheard = ({ sessionKey }: Origin): Outlet => {
    const tell = () => onUnheard(`A reply waits in the history of ${sessionKey}.`);
    return {
      reply: tell,
      send: tell,
      fail: (problem) => onUnheard(`${sessionKey}: ${agent.conceal(problem)}`),
    };
  };
  agent.outlets.set("api", unheard).set("cli", unheard);
  const api = await startApi(agent);
  const { hub, admits, close } = await connectChannels(agent, custom).catch(async (error) => {
    await api.close();
    throw error;
  });
  agent.keepUp({
    takes: ({ origin, nextRunAt }) => origin.channel !== "cli" || Date.now() - nextRunAt > TERMINAL_GRACE_MS,
    admits,
    beats: true,
  });
  return {
    ...api,
    channels: hub.started(),
    async close() {
      await agent.close();
      await Promise.all([close(), api.close()]);
    },
  };
}
