import type { Address, Channel } from "../contract.js";

/** Puts a reaction on a message, and gives the function that takes it off. */
type React = (to: Address, messageId: string) => Promise<() => Promise<unknown>>;

/** For a platform without a typing signal: the message that is being answered bears a reaction meanwhile. */
export function typingByReaction(react: React): NonNullable<Channel["typing"]> {
  // A refusal is kept too, so that a bot without the right asks once for each message.
  const reactions = new Map<string, ReturnType<React>>();
  return async (to, active, messageId) => {
    if (messageId === undefined) return;
    const key = JSON.stringify([to.chat, messageId]);
    const reaction = reactions.get(key);
    if (active) return reaction ?? reactions.set(key, react(to, messageId)).get(key);
    reactions.delete(key);
    return (await reaction)?.();
  };
}
