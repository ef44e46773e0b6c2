import { messageOf } from "@clawsentry/common";

export interface Check {
  name: string;
  ok: boolean;
  /** A check that is not required only warns. */
  required: boolean;
  detail: string;
}

export interface Report {
  ok: boolean;
  modes: string[];
  checks: Check[];
}

/** `examine` says what it found, or throws what is wrong. */
export async function check(
  name: string,
  examine: () => string | Promise<string>,
  required = true,
): Promise<Check> {
  try {
    return { name, ok: true, required, detail: await examine() };
  } catch (error) {
    return { name, ok: false, required, detail: messageOf(error) };
  }
}

export function reportOf(modes: string[], checks: Check[]): Report {
  return { ok: checks.every(({ ok, required }) => ok || !required), modes, checks };
}
