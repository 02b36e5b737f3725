import { t } from './language';

const shown = new Set<string>();

/** Shows the first warning on a topic since the page was loaded. Later ones go to the console only. */
export function warn(topic: string, message: string): void {
  console.warn(`[Lorebook Wrapper] ${message}`);
  if (!shown.has(topic)) toastr.warning(message, 'Lorebook Wrapper', { escapeHtml: true, timeOut: 15_000 });
  shown.add(topic);
}

/** A warning that stays until the user presses or closes it. */
export function warnUntilPressed(message: string, onclick: () => unknown): void {
  const stays = { timeOut: 0, extendedTimeOut: 0, closeButton: true };
  toastr.warning(message, 'Lorebook Wrapper', { escapeHtml: true, ...stays, onclick });
}

export function tell(message: string): void {
  toastr.info(message, 'Lorebook Wrapper', { escapeHtml: true, timeOut: 3000 });
}

export function warnOfError(error: unknown): void {
  console.error('[Lorebook Wrapper]', error);
  warn('error', t`Something unexpected happened, so tags or reports may be missing: ${String(error)}`);
}

/** Nothing of ours may throw into SillyTavern. */
export function safely<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    warnOfError(error);
    return undefined;
  }
}

export const messageOfError = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
