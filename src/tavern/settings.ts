import { channel } from './channel';
import { getContext } from './context';
import type { Context } from './types';

export interface Settings {
  wrap_lorebook_entries: boolean;
  keep_tags_from_model: boolean;
  add_book_and_position: boolean;
  inspect_requests: boolean;
  save_reports: boolean;
  /** The address of a stripping proxy that is not ours. */
  own_proxy_address: string;
}

const DEFAULTS: Settings = {
  wrap_lorebook_entries: false,
  keep_tags_from_model: false,
  add_book_and_position: false,
  inspect_requests: true,
  save_reports: true,
  own_proxy_address: '',
};

export const settingsChanged = channel();

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Read afresh each time, since a script may replace the whole object. A damaged value gives its default. */
export function readSettings({ extensionSettings }: Context = getContext()): Settings {
  const stored = isRecord(extensionSettings.lorebook_wrapper) ? extensionSettings.lorebook_wrapper : {};
  const sound = Object.entries(DEFAULTS)
    .filter(([key, fallback]) => typeof stored[key] === typeof fallback)
    .map(([key]) => [key, stored[key]] as const);
  return { ...DEFAULTS, ...Object.fromEntries(sound) };
}

/** Makes the stored settings whole, and has an assignment to one saved and announced. Keys that we don't know stay. */
export function adoptSettings(changes: Partial<Settings> = {}): void {
  const { extensionSettings } = getContext();
  const stored = isRecord(extensionSettings.lorebook_wrapper) ? extensionSettings.lorebook_wrapper : {};
  const values: Record<string, unknown> = { ...readSettings(), ...changes };
  for (const key of Object.keys(values)) {
    Object.defineProperty(stored, key, {
      configurable: true,
      enumerable: true,
      get: () => values[key],
      set(value: unknown) {
        if (value === values[key]) return;
        values[key] = value;
        announceChange();
      },
    });
  }
  extensionSettings.lorebook_wrapper = stored;
}

function announceChange(): void {
  getContext().saveSettingsDebounced();
  settingsChanged.send();
}

export function saveSettings(changes: Partial<Settings>): void {
  adoptSettings(changes);
  announceChange();
}

export function removeSettings(): void {
  const context = getContext();
  delete context.extensionSettings.lorebook_wrapper;
  context.saveSettingsDebounced();
}

export const isWrapping = (): boolean => readSettings().wrap_lorebook_entries;

export const isInspecting = (): boolean => readSettings().inspect_requests;

export function setWrapping(on: boolean): boolean {
  saveSettings({ wrap_lorebook_entries: on });
  return on;
}
