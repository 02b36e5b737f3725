import { GREETING_BASE, readGreeting, type Greeting } from '../../handshake/greeting';
import { channel } from '../../tavern/channel';
import { postToTavern } from '../../tavern/context';

/** `silent`: the call got no answer, from the address or from SillyTavern's server, so anything could be there. */
export type Answer = Greeting | 'other-server' | 'unreachable' | 'silent';

const PATIENCE_MS = 1000;
const GIVE_UP_MS = 10_000;
/** SillyTavern prints an error whenever we greet another server. So it is left alone, for longer the longer it stays. */
const LEAST_TRUST_MS = 10_000;
const MOST_TRUST_MS = 300_000;

export const greetingAnswered = channel();

interface Known {
  /** The latest answer, not counting greetings that got none. */
  answer?: Exclude<Answer, 'silent'>;
  /** A later greeting has had no answer. */
  isSilent?: boolean;
  /** Whatever answers in its place may be a gateway that is waiting for it. */
  hadProxy?: boolean;
  otherServer?: { since: number; trustedUntil: number };
  underWay?: Promise<Answer>;
}

const origins = new Map<string, Known>();

export const knownOf = (origin: string): Pick<Known, 'answer' | 'isSilent'> => origins.get(origin) ?? {};

/** Resolves with the answer, or with `silent` when patience ends. */
export function greet(origin: string): Promise<Answer> {
  const known = origins.get(origin) ?? {};
  origins.set(origin, known);
  if (known.otherServer && Date.now() < known.otherServer.trustedUntil)
    return Promise.resolve('other-server');
  if (known.underWay) return known.underWay;

  const answered = ask(origin).then((answer) => {
    known.underWay = undefined;
    return note(known, answer);
  });
  known.underWay = waitPatiently(answered).then((answer) =>
    answer === 'silent' ? note(known, answer) : answer,
  );
  return known.underWay;
}

function note(known: Known, answer: Answer): Answer {
  const now = Date.now();
  const since = known.otherServer?.since ?? now;
  const trustedUntil = now + Math.min(MOST_TRUST_MS, Math.max(LEAST_TRUST_MS, (now - since) / 2));
  known.hadProxy ||= typeof answer === 'object';
  known.otherServer = answer === 'other-server' && !known.hadProxy ? { since, trustedUntil } : undefined;
  known.isSilent = answer === 'silent';
  if (answer !== 'silent') known.answer = answer;
  greetingAnswered.send();
  return answer;
}

/** The next greeting goes out, whatever the last one found. */
export function doubtAnswers(): void {
  for (const { otherServer } of origins.values()) if (otherServer) otherServer.trustedUntil = 0;
}

const post = (route: string, body: object): Promise<Response> =>
  postToTavern(route, body, AbortSignal.timeout(GIVE_UP_MS));

/**
 * A slow disk or a slow link holds up SillyTavern's own server, which says nothing of the address. So the clock
 * stops half way, until that server has answered a ping. `Generate` waits for the same ping anyway.
 */
async function waitPatiently(answered: Promise<Answer>): Promise<Answer> {
  const half = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS / 2));
  const ping = (): Promise<unknown> => post('/api/ping', {}).catch(() => undefined);
  for (const wait of [half, ping, half]) {
    const answer = await Promise.race([answered, wait().then(() => undefined)]);
    if (answer) return answer;
  }
  return 'silent';
}

/** SillyTavern's server makes the calls, so they need no CORS and see the network as requests will. */
async function ask(origin: string): Promise<Answer> {
  const url = origin + GREETING_BASE;
  try {
    const greeting = { chat_completion_source: 'openai', reverse_proxy: url, proxy_password: '' };
    const response = await post('/api/backends/chat-completions/status', greeting);
    const answer = (await response.json()) as { error?: unknown; data?: unknown };
    if (answer.error !== true || answer.data) return readGreeting(answer) ?? 'other-server';

    // That route reports a dead port and a web page alike. This one only says whether a GET succeeded.
    if (!(await post('/api/sd/comfy/ping', { url })).ok) return 'unreachable';
    // It may also be a proxy that has just started.
    const again = await post('/api/backends/chat-completions/status', greeting);
    return readGreeting(await again.json()) ?? 'other-server';
  } catch {
    return 'silent';
  }
}
