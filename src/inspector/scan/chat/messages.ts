// The messages that `Generate` hands to the scan on a turn.
import { LOOK_BACK } from '../keys/texts';
import type { ScanInput, ScannedMessage } from '../data/record';
import type { Member, Scene, SceneMessage } from './scene';
import type { Use } from './scripts';

export const MAX_SCAN_DEPTH = 1000;

/** Applies the regex scripts, and fills in macros. */
export interface Rewriter {
  script(text: string, use: Use): string;
  fill(text: string): string;
}

/** Yields at most `reach` messages, newest first. `chat` ends where the turn begins. */
export function* scannedMessages(
  chat: SceneMessage[],
  reach: number,
  { settings, reasoning, replyOrder }: Scene,
  { name: speaker }: Member,
  rewriter: Rewriter,
): Generator<ScannedMessage> {
  let depth = 0;
  let withReasoning = 0;
  for (let index = chat.length - 1; index >= 0 && depth < Math.min(reach, MAX_SCAN_DEPTH); index--) {
    const message = chat[index];
    if (!message || message.isHidden) continue;
    // The greeting is the one stored message whose macros are filled in again.
    const stored = index ? message.mes : rewriter.fill(message.mes);
    const said = rewriter.script(stored, { on: message.is_user ? 'user' : 'reply', depth });

    // As in `PromptReasoning`, the newest few get theirs, and in a group only the speaker's own.
    const mayReason = withReasoning < reasoning.most && (!replyOrder || message.name === speaker);
    const thought = mayReason ? rewriter.script(message.reasoning, { on: 'reasoning', depth }) : '';
    const hasThought = !!thought.replace('\u200b', '');
    if (hasThought) withReasoning++;

    const name = settings.world_info_include_names ? `${message.name}: ` : '';
    const lead = hasThought ? name + rewriter.fill(reasoning.prefix) + thought : name;
    const text = lead + (hasThought ? rewriter.fill(reasoning.suffix) : '') + said;
    yield { index, text, nameEnd: name.length, reasoningEnd: lead.length };
    depth++;
  }
}

/** Follows the rule of `setFloatingPrompt`. */
export function isNoteDue(chat: SceneMessage[], interval: number): boolean {
  if (interval === 1 || !(interval > 0)) return interval === 1;
  const said = chat.filter(({ is_user }) => is_user).length;
  return said > 0 && said % interval === 0;
}

/** The newest messages as they are stored, newest first. */
export function storedMessages(chat: SceneMessage[]): ScanInput['chat'] {
  const first = Math.max(0, chat.length - LOOK_BACK);
  return chat
    .slice(first)
    .map(({ mes, isHidden, is_user: isUser, translation }, at) => ({
      index: first + at,
      text: mes,
      hidden: isHidden,
      isUser,
      translation,
    }))
    .reverse();
}
