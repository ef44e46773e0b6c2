import type { ButtonHTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isInField } from "../shell/keys.js";

/** About how long a person takes to notice a change, and hold back a press that was on its way. */
const SETTLE_MS = 600;

const measuring = new Set<() => void>();
const measureAll = () => {
  for (const measure of measuring) measure();
};
new MutationObserver(measureAll).observe(document.body, { childList: true, subtree: true });
addEventListener("resize", measureAll);

/**
 * For a button that must never take a press meant for something else. It takes none until it has stood in
 * one place for a moment, in which nobody pressed it or typed at the page.
 */
export function useSteady() {
  const ref = useRef<HTMLButtonElement>(null);
  const [steady, setSteady] = useState(false);
  const accepts = useRef<(event: UIEvent) => boolean>(() => false);

  useLayoutEffect(() => {
    let place = "";
    let settledAt = Number.POSITIVE_INFINITY;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsettle = () => {
      settledAt = Number.POSITIVE_INFINITY;
      setSteady(false);
      clearTimeout(timer);
      timer = setTimeout(() => {
        settledAt = performance.now();
        setSteady(true);
      }, SETTLE_MS);
    };
    const measure = () => {
      const { left = 0, top = 0 } = ref.current?.getBoundingClientRect() ?? {};
      const now = `${Math.round(left + scrollX)} ${Math.round(top + scrollY)}`;
      if (now !== place) unsettle();
      place = now;
    };
    const onKey = (event: KeyboardEvent) => event.key?.length === 1 && !isInField(event) && unsettle();
    accepts.current = (event) => {
      measure();
      // By when it was made, since a busy page hears of a press late. `detail` counts a double click.
      const meant = event.timeStamp >= settledAt && event.detail <= 1;
      if (!meant) unsettle();
      return meant;
    };
    measure();
    measuring.add(measure);
    addEventListener("keydown", onKey, true);
    return () => {
      measuring.delete(measure);
      removeEventListener("keydown", onKey, true);
      clearTimeout(timer);
    };
  }, []);

  return { ref, steady, accepts: (event: UIEvent) => accepts.current(event) };
}

export function SteadyButton({ onPress, ...rest }: ButtonHTMLAttributes & { onPress(): unknown }) {
  const { ref, steady, accepts } = useSteady();
  return (
    <button
      type="button"
      {...rest}
      ref={ref}
      aria-disabled={!steady}
      onClick={(event) => accepts(event) && onPress()}
    />
  );
}
