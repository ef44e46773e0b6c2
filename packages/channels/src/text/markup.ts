const PINGS_AND_TAGS =
  /<(?=\/?(?:qqbot-|emoji:|at\b|a\s|font\b)|[@#])|@(?=(?:everyone|here|room|all)\b|所有人|全体成员)/gi;

/** Breaks the pings and tags that platforms find even in plain text, with a zero-width space. */
export const defuse = (text: string): string => text.replace(PINGS_AND_TAGS, "$&\u200b");

/** A plain address is left alone, as a backslash would become part of it. */
const MARKDOWN = /(https?:\/\/[\w./?=&%#:+-]+)|[\\*_~`|<>[\]]|(?<=^ {0,8}-?)#/gm;

/** For platforms that take every message as Markdown. */
export const escapeProse = (prose: string): string =>
  defuse(prose).replace(MARKDOWN, (found, url) => url ?? `\\${found}`);

/** The most characters that `escapeProse` can add. */
export const escapeCost = (text: string): number =>
  (text.match(/[\\*_~`|<>[\]#@]/g)?.length ?? 0) + (text.match(/</g)?.length ?? 0);

export const escapeHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
