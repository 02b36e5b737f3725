import * as kobold from '/scripts/kai-settings.js';
import type { Context } from '../../tavern/types';
import { parseAddress } from './addresses';

export type Body = Record<string, unknown>;
export type Api = 'chat' | 'text' | 'fixed';

/** Every request for a model leaves the page for one of these routes of SillyTavern's server. */
const ROUTES = new Map<string, Api>([
  ['/api/backends/chat-completions/generate', 'chat'],
  ['/api/backends/text-completions/generate', 'text'],
  ['/api/backends/kobold/generate', 'text'],
  ['/api/novelai/generate', 'fixed'],
  ['/api/horde/generate-text', 'fixed'],
]);

/** Horde answers a request with a job's number. The text comes later, from this route. */
export const HORDE_RESULT = '/api/horde/task-status';

/** The route of SillyTavern's server that a call of `fetch` asks for. It never throws, and runs no code of the caller's. */
export function routeOf(input: unknown): string {
  const target = input instanceof Request ? input.url : input instanceof URL ? input.href : input;
  if (typeof target !== 'string' || !target.includes('api/')) return '';
  try {
    const { origin, pathname } = new URL(target, location.href);
    return origin === location.origin ? pathname : '';
  } catch {
    return '';
  }
}

export const apiAt = (route: string): Api | undefined => ROUTES.get(route);

/** `proxySupportedSources` in `createGenerationParameters`. For the others, the server ignores the field. */
const REVERSE_PROXY_SOURCES = new Set<unknown>([
  'claude',
  'openai',
  'mistralai',
  'makersuite',
  'vertexai',
  'deepseek',
  'xai',
  'zai',
  'moonshot',
]);

export interface Address {
  /** Missing where the user can't choose it. */
  url?: string;
  /** The field of the body to which names can be added, if any. */
  namesField?: string;
}

/** Where the server will send a body. Chat completion's settings have the same fields as its requests. */
export function addressIn(api: Api, body: Body): Address {
  const read = (field: string): string => (typeof body[field] === 'string' ? body[field] : '');
  const inField = (field: string): Address => ({ url: read(field), namesField: field });
  const source = body.chat_completion_source;

  if (api !== 'chat') return api === 'text' ? inField('api_server') : {};
  // `sendAzureOpenAIRequest` drops the path.
  if (source === 'azure_openai') return { url: parseAddress(read('azure_base_url'))?.origin ?? '' };
  // The server refuses `custom_auth` at any address but the very one that its key was saved for.
  if (source === 'custom') return body.custom_auth ? { url: read('custom_url') } : inField('custom_url');
  return REVERSE_PROXY_SOURCES.has(source) && read('reverse_proxy') ? inField('reverse_proxy') : {};
}

/** Where the main connection leads, if the user can choose that. */
export function currentAddress(context: Context): string | undefined {
  if (context.mainApi === 'kobold') return kobold.kai_settings?.api_server ?? '';
  if (context.mainApi === 'openai') return addressIn('chat', context.chatCompletionSettings).url;
  if (context.mainApi !== 'textgenerationwebui') return undefined;
  const { type, server_urls: entered } = context.textCompletionSettings;
  const address = context.getTextGenServer();
  return address === (entered[type] ?? '') ? address : undefined;
}
