import { useReducer } from "preact/hooks";

interface Draft {
  text: string;
  files: File[];
}

const drafts = new Map<string, Draft>();

/** A chat's unsent message. It outlasts leaving the page, and its text a reload too. */
export function useDraft(chat: string) {
  const key = `clawsentry.draft.${chat}`;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const read = () => drafts.get(chat) ?? { text: sessionStorage.getItem(key) ?? "", files: [] };
  const change = (changes: (now: Draft) => Partial<Draft>) => {
    const draft = { ...read(), ...changes(read()) };
    drafts.set(chat, draft);
    redraw();
    sessionStorage.setItem(key, draft.text);
  };
  return [read(), change] as const;
}
