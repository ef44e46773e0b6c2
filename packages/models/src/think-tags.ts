const OPEN = "<think>";
const CLOSE = "</think>";

/** How many characters at the end of `text` may be the start of `tag`. */
function partialTag(text: string, tag: string): number {
  const at = text.lastIndexOf("<");
  return at >= 0 && tag.startsWith(text.slice(at)) ? text.length - at : 0;
}

/** Takes `<think>` blocks out of a reply as it streams. A tag inside backticks is part of the answer. */
export class ThinkFilter {
  answer = "";
  readonly thoughts: string[] = [];
  #pending = "";
  /** The block that is open, so far. */
  #thought?: string;
  #inCode = false;

  constructor(private readonly onText?: (delta: string) => void) {}

  write(delta: string): void {
    this.#pending += delta;
    for (;;) {
      const tag = this.#thought === undefined ? OPEN : CLOSE;
      const at = this.#pending.indexOf(tag);
      const text = this.#pending.slice(
        0,
        at >= 0 ? at : this.#pending.length - partialTag(this.#pending, tag),
      );
      this.#pending = this.#pending.slice(text.length + (at >= 0 ? tag.length : 0));
      if (this.#thought === undefined) this.#say(text);
      else this.#thought += text;
      if (at < 0) return;
      if (this.#thought !== undefined) {
        this.thoughts.push(this.#thought);
        this.#thought = undefined;
      } else if (this.#inCode) this.#say(tag);
      else this.#thought = "";
    }
  }

  /** A block that never closed is thinking that was cut short if it led the reply, and else mere text. */
  end(): void {
    if (this.#thought === undefined) this.#say(this.#pending);
    else if (this.answer.trim() === "") this.thoughts.push(this.#thought + this.#pending);
    else this.#say(OPEN + this.#thought + this.#pending);
  }

  #say(written: string): void {
    const text = this.thoughts.length > 0 && this.answer.trim() === "" ? written.trimStart() : written;
    if (!text) return;
    if (text.split("`").length % 2 === 0) this.#inCode = !this.#inCode;
    this.answer += text;
    this.onText?.(text);
  }
}

/** Some chat templates write the opening tag themselves, so a whole reply has only the closing one. */
export function withOpeningTag(text: string): string {
  const at = text.search(/(?<!`)<\/think>[ \t]*\r?\n/);
  return at >= 0 && !/<think>|```/.test(text.slice(0, at)) ? OPEN + text : text;
}
