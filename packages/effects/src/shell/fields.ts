import { hasWildcard } from "../paths/glob.js";
import { isKnown, rearranged, UNKNOWN } from "../text.js";
import type { Frame } from "./frame.js";
import { GAP } from "./lists.js";

const DEFAULT_SEPARATORS = " \t\n";

/** The value of `IFS`. */
export function separatorsOf({ machine }: Frame): string {
  const value = machine.scope.get("IFS");
  return (typeof value === "string" ? value : value?.[0]) ?? DEFAULT_SEPARATORS;
}

const setOf = (characters: string): string => `[${characters.replace(/[\\\]^-]/g, "\\$&")}]`;

/** Matches one separator: a run of the blank ones, or another with the blanks around it, which it captures. */
export function separatorPattern(separators: string): RegExp {
  const blank = setOf(separators.replace(/[^ \t\n]/g, ""));
  return new RegExp(`${blank}*(${setOf(separators.replace(/[ \t\n]/g, ""))})${blank}*|${blank}+`, "g");
}

const DEFAULT_PATTERN = separatorPattern(DEFAULT_SEPARATORS);

/** Collects the fields that words expand to, with a gap before each that may be any number of them. */
export class Fields {
  private current: string | undefined;
  private isLoose = false;
  /** Wildcards that stand for several words, of which only the first and last join the text around them. */
  private readonly listings: string[] = [];

  constructor(
    readonly list: string[],
    /** The word as it was typed. */
    readonly typed = "",
  ) {}

  append(text: string): void {
    this.current = (this.current ?? "") + text;
  }

  appendUnquoted(text: string): void {
    this.isLoose ||= hasWildcard(text);
    if (text !== "") this.append(text);
  }

  /** The first item joins what came before it, and the last what comes after. */
  appendEach(items: readonly string[], add: (item: string) => void): void {
    let isFirst = true;
    let afterGap = false;
    for (const item of items) {
      if (item !== GAP) {
        if (!isFirst) this.end();
        isFirst = false;
        this.isLoose ||= afterGap;
        add(item);
        if (afterGap) this.noteListing(item);
      }
      afterGap = item === GAP;
    }
  }

  noteListing(text: string): void {
    if (text.includes("*"))
      this.listings.push(...new Set(text.split(/\s+/).filter((word) => word.includes("*"))));
  }

  /** Ends the last field of a word that began at `start` of the list. */
  endWord(start: number): void {
    this.end();
    if (this.listings.length === 0) return;
    const whole = new Set(this.list.slice(start));
    for (const listing of this.listings) if (!whole.has(listing)) this.list.push(GAP, listing);
  }

  appendSplit(text: string, separators: string): void {
    if (text === "") return;
    const isFollowed = isKnown(separators);
    const subject = isFollowed ? text : rearranged(`${text} ${text}`);
    const pattern =
      isFollowed && separators !== DEFAULT_SEPARATORS ? separatorPattern(separators) : DEFAULT_PATTERN;
    const add = (piece: string) => {
      this.isLoose ||= !isKnown(piece);
      this.appendUnquoted(piece);
    };
    let start = 0;
    for (const match of subject.matchAll(pattern)) {
      add(subject.slice(start, match.index));
      if (match[1] !== undefined) this.append("");
      this.end();
      start = match.index + match[0].length;
    }
    add(subject.slice(start));
    // A value that may be several words says so with a blank, which other separators would not split at.
    const mayHoldSeparator =
      /\S/.test(separators) || (/^[\t\n]+$/.test(separators) && text.includes(` ${UNKNOWN}`));
    if (isFollowed && mayHoldSeparator && !isKnown(text)) {
      this.end();
      add(rearranged(text).split(" ", 1)[0] ?? "");
    }
  }

  end(): void {
    if (this.current !== undefined) {
      if (this.isLoose) this.list.push(GAP);
      this.list.push(this.current);
    }
    this.current = undefined;
    this.isLoose = false;
  }
}
