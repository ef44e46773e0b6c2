import { useEffect, useRef, useState } from "preact/hooks";
import { paced } from "./pace.js";
import { request } from "./request.js";
import { type EventType, onChange } from "./stream.js";

export interface Resource<Body> {
  /** The last answer, kept through errors. Undefined until the first one for this path. */
  data?: Body;
  error?: string;
  refresh(): void;
}

interface Freshness {
  /** The stream events that make it stale. */
  on: readonly EventType[];
  restMs?: number;
  /** Keep it fresh while the tab is hidden too. */
  always?: boolean;
}

/** Windows slide and cooldowns end with no event. */
const ANYWAY_MS = 30_000;
const RETRY_MS = 2000;
const TYPING_PAUSE_MS = 150;

/** A route's answer, kept up to date. */
export function useResource<Body>(path: string, { on, restMs = 1000, always }: Freshness): Resource<Body> {
  const [state, setState] = useState<{ path: string; data?: Body; error?: string }>({ path });
  const trigger = useRef(() => {});

  useEffect(() => {
    const mounted = new AbortController();
    const { signal } = mounted;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const load = async () => {
      const result = await request<Body>(path).then(
        (data) => ({ data, error: undefined }),
        (error: Error) => ({ error: error.message }),
      );
      clearTimeout(retry);
      if (result.error) retry = setTimeout(refreshIfSeen, RETRY_MS);
      if (!signal.aborted) setState((old) => ({ ...(old.path === path && old), path, ...result }));
    };
    const refresh = paced(load, restMs, signal);
    const refreshIfSeen = () => (always || !document.hidden) && refresh();
    trigger.current = refresh;
    refresh();
    onChange(on, refreshIfSeen, signal);
    document.addEventListener("visibilitychange", refreshIfSeen, { signal });
    const timer = setInterval(refreshIfSeen, ANYWAY_MS);
    return () => {
      mounted.abort();
      clearInterval(timer);
    };
  }, [path]);

  return { ...(state.path === path && state), refresh: () => trigger.current() };
}

/** Calls back when the gateway is reached again. */
function useReconnection(listener: () => void): void {
  useEffect(() => {
    const mounted = new AbortController();
    onChange([], listener, mounted.signal);
    return () => mounted.abort();
  }, []);
}

/** The answer for what is being typed, once the typing pauses. `stale`: it is still that for earlier text. */
export function useTrial<Body>(typed: string | undefined, ask: () => Promise<Body>) {
  const [state, setState] = useState<{ typed?: string; data?: Body; error?: string }>({});
  const [connections, setConnections] = useState(0);
  useReconnection(() => setConnections((count) => count + 1));
  useEffect(() => {
    if (typed === undefined) return setState({});
    let current = true;
    const timer = setTimeout(async () => {
      const result = await ask().then(
        (data) => ({ data }),
        (failure: Error) => ({ error: failure.message }),
      );
      if (current) setState({ typed, ...result });
    }, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [typed, connections]);
  return { data: state.data, error: state.error, stale: state.typed !== typed };
}

/** Tracks one operator action, such as an answer or a release. Its error ends with `clear`, or a reconnection. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const run = async (work: () => Promise<unknown>) => {
    setState({ busy: true });
    await work().then(
      () => setState({}),
      (error: Error) => setState({ error: error.message }),
    );
  };
  const clear = () => setState((old) => (old.error ? {} : old));
  useReconnection(clear);
  return { ...state, run, clear };
}
