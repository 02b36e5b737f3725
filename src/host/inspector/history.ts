import { reportOn } from '../../report/report';
import type { Surroundings, Observation, Report, Scan } from '../../report/types';
import { channel } from '../tavern/channel';
import { getContext } from '../tavern/context';
import { after, before } from '../tavern/events';
import { loreStored, promptBuilt, type Generation } from '../generation/generations';
import { currentTrouble } from '../scan/health';
import { readSurroundings } from './surroundings';
import { isAtDepth, storedTexts } from '../tavern/prompt-keys';
import { textsOf } from '../generation/prompt-texts';
import { isWrapping } from '../tavern/settings';
import { countTokens } from '../tavern/tokens';

/** A real request. Nothing is worked out about it until someone looks. */
class RecordedRequest {
  report?: Report;
  counted?: Promise<Report>;
  constructor(readonly observation: Observation) {}
}

export const requestRecorded = channel();

let last: RecordedRequest | undefined;
let previous: RecordedRequest | undefined;

function keep(newest: RecordedRequest | undefined, older: RecordedRequest | undefined): void {
  [last, previous] = [newest, older];
  requestRecorded.send();
}

export function recordRequests(signal: AbortSignal): void {
  const surroundingsOf = new WeakMap<Generation, Surroundings>();
  let unsent = false;

  loreStored.listen((generation) => {
    if (generation.kind !== 'real') return;
    surroundingsOf.set(generation, readSurroundings(getContext(), generation.type, generation.scan));
  }, signal);

  promptBuilt.listen((generation, request) => {
    const surroundings = surroundingsOf.get(generation);
    if (!surroundings) return;
    // An empty list would say that there was no lore, when we could not see it.
    if (currentTrouble()) return keep(undefined, undefined);
    const scan: Scan = generation.scan ?? { built: [], lost: [], budget: null, wrapped: isWrapping() };
    const { draft = request, overlapped } = generation;
    const storedAtDepth = storedTexts(getContext(), isAtDepth);
    keep(
      new RecordedRequest({
        time: Date.now(),
        scan,
        surroundings,
        draft,
        request,
        storedAtDepth,
        overlapped,
      }),
      last,
    );
    unsent = true;
  }, signal);

  // In chat completion, extensions get one more chance to edit the messages.
  after(
    'CHAT_COMPLETION_SETTINGS_READY',
    ({ type, messages }) => {
      if (!last || !unsent || type === 'quiet') return;
      unsent = false;
      keep(new RecordedRequest({ ...last.observation, request: textsOf(messages) }), previous);
    },
    signal,
  );
  before('CHAT_CHANGED', () => keep(undefined, undefined), signal);
}

export const lastObservation = (): Observation | undefined => last?.observation;

/** The report on the last real request, at once. Its token counts may still be missing. */
export function lastReportSoFar(): Report | null {
  return last ? (last.report ??= reportOn(last.observation, previous?.observation)) : null;
}

/** The report on the last real request, or `null` before one. The caller may keep or change it. */
export async function lastReport(): Promise<Report | null> {
  const report = lastReportSoFar();
  if (!last || !report) return null;
  return structuredClone(await (last.counted ??= withTokens(report)));
}

async function withTokens(report: Report): Promise<Report> {
  const counts = await countTokens(report.entries.map(({ content }) => content));
  report.entries.forEach((entry, index) => (entry.tokens = counts[index] ?? null));
  return report;
}
