// What became of the chat's messages, and where the context went.
import { sentences, t } from '../../tavern/language';
import type { MessageRun, MessageState, Report } from '../report/types';
import { quotedName } from './names';

/** Without a `run`, the report does not know the message. `hasStates` is false for a report from before 1.5.0. */
export function describeMessage(index: number, run: MessageRun | undefined, hasStates: boolean): string {
  const number = String(index);
  switch (run?.state) {
    case 'sent':
      return t`Message ${number} was sent.`;
    case 'changed':
      return run.script
        ? t`Message ${number} was changed by the regex script ${quotedName(run.script)}, so the model may not have got this.`
        : t`Message ${number} was changed by a regex script or an extension, so the model may not have got this.`;
    case 'cut':
      return t`Message ${number} was not sent, because the context was full.`;
    case 'hidden':
      return t`Message ${number} was not sent, because it was hidden.`;
    case 'unknown':
      return t`Can't tell whether message ${number} was sent.`;
    case undefined:
      return hasStates
        ? t`Can't tell whether message ${number} was sent, because the chat has been edited since.`
        : t`Can't tell whether message ${number} was sent, because an older version made this report.`;
  }
}

export const whatKeepsAFact = (): string =>
  t`To keep a fact from an old message, put it in the [[Author's Note]], a summary or a [[World Info]] entry.`;

/** A paragraph for each way in which messages were lost. */
export function describeLostMessages(report: Report): string[] {
  const runsIn = (state: MessageState): MessageRun[] =>
    report.messages?.filter((run) => run.state === state) ?? [];
  const count = (state: MessageState): number =>
    runsIn(state).reduce((sum, { from, to }) => sum + to - from + 1, 0);
  const [cut, hidden, changed] = [count('cut'), count('hidden'), count('changed')];
  const [script, another] = new Set(runsIn('changed').map((run) => run.script));
  const isOneScript = !!script && !another && runsIn('changed').every((run) => run.script);
  return [
    cut > 0 &&
      sentences(
        t`${cut} {message was|messages were} not sent, because the context was full.`,
        describeLargestPart(report),
      ),
    hidden > 0 && t`${hidden} hidden {message was|messages were} not sent.`,
    changed > 0 &&
      (isOneScript
        ? t`The regex script ${quotedName(script)} changed ${changed} {message|messages}.`
        : t`Regex scripts or extensions changed ${changed} {message|messages}.`),
    !!report.messages?.length &&
      report.messages.every(({ state }) => state === 'unknown') &&
      t`Can't tell which messages were sent.`,
  ].filter((line) => line !== false);
}

/** The tokens of an estimate are worth two digits. */
export const about = (tokens: number): number => Number(tokens.toPrecision(2));

function describeLargestPart({ contextUse, contextSize = 0 }: Report): string {
  if (!contextUse) return '';
  const { prompts, lore, chat, reply } = contextUse;
  switch (Math.max(prompts, lore, chat, reply)) {
    case reply:
      return t`The largest part is kept for the reply: ${reply} of ${contextSize} {token|tokens}. [[Max Response Length (tokens)]] sets that.`;
    case lore:
      return t`The largest part is lore: about ${about(lore)} of ${contextSize} {token|tokens}. [[Context %]] limits that.`;
    case prompts:
      return t`The largest part is the preset, the card and the persona: about ${about(prompts)} of ${contextSize} {token|tokens}.`;
    default:
      return t`The largest part is the chat: about ${about(chat)} of ${contextSize} {token|tokens}. Raise [[Context Size (tokens)]] to send more.`;
  }
}
