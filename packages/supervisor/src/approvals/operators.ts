import { messageOf } from "@clawsentry/common";
import type { Context } from "../context.js";

const SESSION = "clawsentry:operators";
const KEY = "gateways";
const RENEW_EVERY_MS = 5000;
const LEASE_MS = 15_000;

type Leases = Record<string, number>;

/** Knows whether anyone could answer an approval now, on this gateway or another that shares its database. */
export class Operators {
  private attached = 0;
  private renewal: NodeJS.Timeout | undefined;
  private readonly gateway = crypto.randomUUID();
  private readonly shared: boolean;

  constructor(private readonly context: Context) {
    this.shared = context.store.backend !== "sqlite";
  }

  attach(): () => void {
    if (++this.attached === 1 && this.shared) {
      this.announce();
      this.renewal = setInterval(() => this.announce(), RENEW_EVERY_MS).unref();
    }
    let detached = false;
    return () => {
      if (detached) return;
      detached = true;
      if (--this.attached > 0 || !this.shared) return;
      clearInterval(this.renewal);
      this.announce();
    };
  }

  async present(): Promise<boolean> {
    if (this.attached > 0 || !this.shared) return this.attached > 0;
    const { store, now } = this.context;
    const leases = ((await store.stateOf([SESSION])).get(SESSION)?.get(KEY) ?? {}) as Leases;
    return Object.entries(leases).some(([gateway, until]) => gateway !== this.gateway && until > now());
  }

  private announce(): void {
    const { store, now, warn, closing } = this.context;
    store
      .transact(SESSION, ({ state }) => {
        const leases = {
          ...(state.get(KEY) as Leases),
          [this.gateway]: this.attached > 0 ? now() + LEASE_MS : 0,
        };
        state.set(KEY, Object.fromEntries(Object.entries(leases).filter(([, until]) => until > now())));
      })
      .catch(
        (error) =>
          closing.aborted || warn(`Could not tell other gateways of an operator: ${messageOf(error)}`),
      );
  }
}
