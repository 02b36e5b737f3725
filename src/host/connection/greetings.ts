import { GREETING_BASE, readGreeting, type Greeting } from '../../handshake/greeting';
import { channel } from '../tavern/channel';
import { getContext } from '../tavern/context';

/** `stranger`: a server that is not our proxy. */
type Answer = Greeting | 'stranger' | 'unreachable';

const PATIENCE_MS = 1000;
const GIVE_UP_MS = 10_000;

export const greetingAnswered = channel();

const answers = new Map<string, Answer>();
const underWay = new Map<string, Promise<void>>();

export function greetingFrom(origin: string): Greeting | undefined {
  const answer = answers.get(origin);
  return typeof answer === 'object' ? answer : undefined;
}

/**
 * Resolves with the answer, or a second after asking. A known proxy is asked again, since another server may
 * have taken its port. A stranger is not, since SillyTavern prints an error each time.
 */
export function greet(origin: string): Promise<void> {
  if (answers.get(origin) === 'stranger') return Promise.resolve();
  let waited = underWay.get(origin);
  if (!waited) {
    const answered = ask(origin).then((answer) => {
      underWay.delete(origin);
      answers.set(origin, answer);
      greetingAnswered.send();
    });
    waited = Promise.race([answered, new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    underWay.set(origin, waited);
  }
  return waited;
}

export function forgetStrangers(): void {
  for (const [origin, answer] of answers) if (answer === 'stranger') answers.delete(origin);
}

/** SillyTavern's server makes the call, so it needs no CORS and sees the network as requests will. */
async function ask(origin: string): Promise<Answer> {
  try {
    const response = await fetch('/api/backends/chat-completions/status', {
      method: 'POST',
      headers: getContext().getRequestHeaders(),
      body: JSON.stringify({
        chat_completion_source: 'openai',
        reverse_proxy: origin + GREETING_BASE,
        proxy_password: '',
      }),
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    const answer = (await response.json()) as { error?: unknown; data?: unknown };
    return readGreeting(answer) ?? (answer.error === true && !answer.data ? 'unreachable' : 'stranger');
  } catch {
    return 'unreachable';
  }
}
