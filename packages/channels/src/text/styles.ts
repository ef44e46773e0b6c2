import type { Outgoing, Span, Style, StyledBlock } from "../contract.js";
import { blocksOf, sourceOf, unfenced } from "./blocks.js";
import { defuse, escapeHtml, escapeProse } from "./markup.js";

/** A message's blocks, whether or not it was Markdown. */
export const blocksIn = ({ text, styled }: Outgoing): readonly StyledBlock[] =>
  styled ?? blocksOf(text).map((block) => ({ ...block, spans: [{ text: block.text, styles: [] }] }));

export interface Dialect {
  /** What goes on both sides of a style. One that has none is not shown. */
  marks: Partial<Record<Style, string>>;
  /** Keeps prose from being read as markup. */
  escape(prose: string): string;
}

export const MARKDOWN: Dialect = {
  marks: { bold: "**", italic: "*", strike: "~~", code: "`" },
  escape: escapeProse,
};

/** For Markdown with no escapes to rely on. A zero-width space keeps a link, an image or a tag from forming. */
export const withoutEscapes = (prose: string): string =>
  defuse(prose).replace(/\](?=[(:])|<(?=[a-z/!])/gi, "$&\u200b");

function marked({ text, styles }: Span, dialect: Dialect): string {
  // No dialect can be trusted with a backtick inside code.
  const shown = styles.filter((style) => dialect.marks[style] && !(style === "code" && text.includes("`")));
  const core = text.trim();
  if (shown.length === 0 || !core) return dialect.escape(text);
  const inner = shown.includes("code") ? defuse(core) : dialect.escape(core);
  const wrapped = shown.reduceRight(
    (rest, style) => dialect.marks[style] + rest + dialect.marks[style],
    inner,
  );
  return text.replace(core, () => wrapped);
}

/** For platforms that read markup in the text. No code block can be ended from inside. */
export function inDialect(message: Outgoing, dialect: Dialect): string {
  const prose = (spans: readonly Span[]) =>
    spans
      .map((span, index) => {
        const before = spans[index - 1];
        const touching =
          before?.styles.length && span.styles.length && /\S\S/.test(before.text.slice(-1) + span.text[0]);
        return (touching ? "\u200b" : "") + marked(span, dialect);
      })
      .join("");
  return blocksIn(message)
    .map((block) =>
      block.code ? sourceOf({ ...block, fence: "```", text: unfenced(block.text) }) : prose(block.spans),
    )
    .join("\n");
}

/** For platforms where Markdown is a kind of message. Nothing where plain text does as well, or it would not fit. */
export function asMarkdownMessage(message: Outgoing, limit: number): string | undefined {
  if (!message.styled?.some(({ code, spans }) => code || spans.some(({ styles }) => styles.length > 0)))
    return undefined;
  const written = inDialect(message, {
    marks: { bold: "**", italic: "*", code: "`" },
    escape: (prose) => withoutEscapes(prose).replaceAll("\n", "  \n"),
  });
  const text = defuse(written);
  return text.length <= limit ? text : undefined;
}

const TAGS: Record<Style, string> = { bold: "strong", italic: "em", strike: "del", code: "code" };

function spanHtml({ text, styles }: Span): string {
  const inner = escapeHtml(defuse(text)).replaceAll("\n", "<br>");
  return styles.reduceRight((rest, style) => `<${TAGS[style]}>${rest}</${TAGS[style]}>`, inner);
}

export const inHtml = (message: Outgoing): string =>
  blocksIn(message)
    .map((block) =>
      block.code ? `<pre><code>${escapeHtml(block.text)}</code></pre>` : block.spans.map(spanHtml).join(""),
    )
    .join("");
