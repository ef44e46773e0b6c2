/** Enough of a word that its other forms hold it too: "forced" and "forcing" both give "forc". */
function stem(word: string): string {
  const root = word.replace(/(?<=\p{L}{3})(?:ing|ion|ed|es|e|s)$/u, "");
  return root === word ? word : root.replace(/(?<=\p{L}{2})(\p{L})\1$/u, "$1");
}

/** Whether a text holds each word of a search, in any order, form, case and punctuation. */
export function holdsWords(text: string, search: string): boolean {
  const lower = text.toLowerCase();
  const words = search.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [search.trim()];
  return words.every((word) => lower.includes(stem(word)));
}
