// The part of a report that is about the chat's messages.
import { applyScripts } from '../../scan/chat/scripts';
import type { RegexSearch } from '../../scan/keys/regex-jobs';
import { fillMacros } from '../../scan/macros/fill';
import type { MessageRun, ReportBody, RequestRecord } from '../types';
import { chatStatesIn } from './states';

type MessageFate = Omit<MessageRun, 'from' | 'to'>;

/** Joins neighbours that fared alike. */
export function runsOf(fates: MessageFate[]): MessageRun[] {
  const runs: MessageRun[] = [];
  fates.forEach((fate, index) => {
    const last = runs.at(-1);
    if (last?.state === fate.state && last.script === fate.script) last.to = index;
    else runs.push({ from: index, to: index, ...fate });
  });
  return runs;
}

export function chatPartOf(
  record: RequestRecord,
  search: RegexSearch,
): Pick<ReportBody, 'messages' | 'oldestMessage' | 'chatLeftOut'> {
  const { states, held, isLeftOut } = chatStatesIn(record);
  const fates = states.map((state, index): MessageFate => {
    const script = state === 'changed' && scriptThatChanged(record, index, search);
    return script ? { state, script } : { state };
  });
  const [oldest] = held;
  return {
    messages: runsOf(fates),
    oldestMessage: oldest === undefined || states.slice(0, oldest).includes('unknown') ? null : oldest,
    ...(isLeftOut && { chatLeftOut: true }),
  };
}

/** Runs the regex scripts again. The first that alters the message is named, if together they give what SillyTavern got. */
function scriptThatChanged(
  { chat, scan }: RequestRecord,
  index: number,
  regexes: RegexSearch,
): string | undefined {
  const { stored = '', given, isUser, depth } = chat.messages[index] ?? {};
  if (given === undefined || given === stored) return undefined;
  const tools = {
    regexes,
    readPattern: chat.readPattern,
    fill: (text: string) => fillMacros(text, scan.macros),
  };
  let culprit: string | undefined;
  let text = stored;
  for (const script of chat.scripts) {
    text = applyScripts(text, [script], { on: isUser ? 'user' : 'reply', depth }, tools);
    if (!text.includes(stored)) culprit ??= script.scriptName;
  }
  return given.includes(text) ? culprit : undefined;
}
