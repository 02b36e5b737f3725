import { t } from './context';

let warned = false;

/** Shows the first warning since the page was loaded. Later ones, often its echoes, go to the console. */
export function warn(message: string): void {
  console.warn(`[Lorebook Wrapper] ${message}`);
  if (!warned) toastr.warning(message, 'Lorebook Wrapper', { escapeHtml: true, timeOut: 15_000 });
  warned = true;
}

export function warnOfError(error: unknown): void {
  console.error('[Lorebook Wrapper]', error);
  warn(t`Something unexpected happened, so tags or reports may be missing: ${String(error)}`);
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
