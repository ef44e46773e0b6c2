import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Code } from "../parts/text.js";
import { withoutEntities } from "./entities.js";

/** Parsing is not linear for every text, so a longer one is shown as it is. */
const LONGEST = 50_000;

/** Joiners and variation selectors are part of ordinary writing. Only what reorders text is dropped. */
export const plain = (text: string) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
const unescaped = (text: string) => plain(withoutEntities(text));

/** An image is a link too: loading it would tell its server whatever the model put in the address. */
function Link({ href, children }: { href: string; children: ComponentChildren }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <>{children}</>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function Table({ header, rows }: Tokens.Table) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do.
    <div class="wide-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {header.map((cell) => (
              <th class={cell.align ?? undefined}>{all(cell.tokens)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td class={cell.align ?? undefined}>{all(cell.tokens)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function one(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "heading":
      return token.depth < 3 ? <h2>{all(token.tokens)}</h2> : <h3>{all(token.tokens)}</h3>;
    case "blockquote":
      return <blockquote>{all(token.tokens)}</blockquote>;
    case "list": {
      const items = token.items.map((item) => <li>{all(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || undefined}>{items}</ol> : <ul>{items}</ul>;
    }
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return <Table {...token} />;
    case "code":
      return (
        <pre>
          <Code text={token.text} />
        </pre>
      );
    case "codespan":
      return <Code text={token.text} />;
    case "strong":
    case "em":
    case "del":
      return <token.type>{all(token.tokens)}</token.type>;
    case "link":
      return <Link href={token.href}>{all(token.tokens)}</Link>;
    case "image":
      return <Link href={token.href}>{unescaped(token.text) || "Image"}</Link>;
    case "hr":
    case "br":
      return <token.type />;
    case "text":
      return token.tokens ? all(token.tokens) : unescaped(token.text);
    case "escape":
      return token.text;
    default:
      return plain(token.raw);
  }
}

const all = (tokens: Token[]): ComponentChildren => tokens.map((token) => one(token as MarkedToken));

function rendered(text: string): ComponentChildren {
  try {
    if (text.length <= LONGEST) return all(new Lexer({ gfm: true, breaks: true }).lex(text));
  } catch {
    // It is nested too deeply.
  }
  return <p class="as-typed">{plain(text)}</p>;
}

/** Builds elements from the parser's tokens and never from HTML, so any markup in the text stays text. */
export function Markdown({ text }: { text: string }) {
  return <div class="markdown">{useMemo(() => rendered(text), [text])}</div>;
}
