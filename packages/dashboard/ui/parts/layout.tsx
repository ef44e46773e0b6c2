import type { ComponentChildren } from "preact";
import { useEffect, useId } from "preact/hooks";
import type { Resource } from "../gateway/resource.js";
import { connection } from "../gateway/stream.js";
import { pageTitle } from "../shell/title.js";
import { Text } from "./text.js";

interface PageProps {
  title: string;
  /** Shown in place of the title. */
  heading?: ComponentChildren;
  /** Controls beside the heading. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, heading, tools, children }: PageProps) {
  useEffect(() => {
    pageTitle.value = title;
  }, [title]);
  return (
    <>
      <div class="page-head">
        <h1>{heading ?? title}</h1>
        {tools}
      </div>
      {children}
    </>
  );
}

interface SectionProps {
  title: string;
  count?: number | string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, count, tools, children }: SectionProps) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div class="section-head">
        <h2 id={id}>{title}</h2>
        {count !== undefined && <span class="muted">{count}</span>}
        {tools}
      </div>
      {children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Problem({ children }: { children: string | undefined }) {
  return children ? (
    <p class="problem" role="alert">
      <Text>{children}</Text>
    </p>
  ) : null;
}

interface LoadedProps<Body> {
  from: Resource<Body>;
  children(data: Body): ComponentChildren;
}

/** The loading and failed states, the same everywhere. */
export function Loaded<Body>({ from: { data, error, refresh }, children }: LoadedProps<Body>) {
  if (data) {
    return (
      <>
        {error && connection.value !== "lost" && (
          <p class="problem stale" role="alert">
            This may be out of date. <Text>{error}</Text> Trying again…
          </p>
        )}
        {children(data)}
      </>
    );
  }
  if (!error) return <p class="empty loading">Loading…</p>;
  return (
    <div class="empty">
      <Problem>{error}</Problem>
      <button type="button" onClick={refresh}>
        Try again
      </button>
    </div>
  );
}

export function Fact({ name, children }: { name: ComponentChildren; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
