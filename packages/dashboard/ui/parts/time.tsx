import { signal } from "@preact/signals";

const clock = signal(Date.now());
setInterval(() => {
  clock.value = Date.now();
}, 1000);

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long", hourCycle: "h23" });
const DAY_MS = 86_400_000;

export const fullTime = (at: string) => FULL.format(new Date(at));

/** The two largest units, such as `4m 05s`. */
function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const pair = (large: number, unit: string, small: number, smallUnit: string) =>
    `${Math.floor(large)}${unit} ${String(Math.floor(small)).padStart(2, "0")}${smallUnit}`;
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return pair(seconds / 60, "m", seconds % 60, "s");
  if (seconds < 86_400) return pair(seconds / 3600, "h", (seconds / 60) % 60, "m");
  return pair(seconds / 86_400, "d", (seconds / 3600) % 24, "h");
}

/** The time of day, or for something older its date. */
export function Clock({ at }: { at: string }) {
  const date = new Date(at);
  return (
    <time class="time" dateTime={at} title={FULL.format(date)}>
      {(Date.now() - date.getTime() < DAY_MS ? TIME : DAY).format(date)}
    </time>
  );
}

export function Ago({ at }: { at: string }) {
  return (
    <time class="time" dateTime={at} title={fullTime(at)}>
      {duration(clock.value - Date.parse(at)).split(" ")[0]} ago
    </time>
  );
}

/** `ends`: what happens then. */
export function TimeLeft({ until, ends }: { until: string; ends: string }) {
  const left = Date.parse(until) - clock.value;
  return (
    <time
      class={left < 60_000 ? "time urgent" : "time"}
      dateTime={until}
      title={`${ends} at ${fullTime(until)}`}
    >
      {duration(left)} left
    </time>
  );
}
