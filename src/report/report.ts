import { keyOf } from '../lore/entries';
import type { Change, Observation, Report, Verdict } from './types';
import { decide } from './verdicts';

/** All that a prompt cache would notice about an entry. */
const footprint = ({ content, position, depth, role, outlet, partial }: Verdict): string =>
  JSON.stringify([content, position, depth, role, outlet, partial]);

/** The report on a request, compared with the one before it. Its tokens are yet to be counted. */
export function reportOn(current: Observation, previous: Observation | undefined): Report {
  const verdicts = decide(current);
  const before = new Map((previous ? decide(previous) : []).map((verdict) => [keyOf(verdict), verdict]));
  const considered = new Set(verdicts.map(keyOf));

  return {
    time: new Date(current.time).toISOString(),
    wrapped: current.scan.wrapped,
    budget: current.scan.budget,
    entries: verdicts.map((verdict) => ({
      ...verdict,
      tokens: null,
      change: previous ? changeOf(verdict, before.get(keyOf(verdict))) : null,
    })),
    removed: [...before.values()]
      .filter((verdict) => verdict.sent && !considered.has(keyOf(verdict)))
      .map(({ world, uid, name, position, content, depth, role, outlet }) => {
        return { world, uid, name, position, content, depth, role, outlet };
      }),
  };
}

function changeOf(now: Verdict, before: Verdict | undefined): Change | null {
  if (now.sent === null || before?.sent === null) return null;
  if (!before?.sent) return now.sent ? 'added' : null;
  if (!now.sent) return 'removed';
  return footprint(now) === footprint(before) ? null : 'changed';
}
