import markup from '../../../settings.html';
import { element, onPress } from '../../tavern/elements';
import { translate } from '../../tavern/language';
import { addToExtensionsPanel } from '../../tavern/page';
import { readSettings, saveSettings } from '../../tavern/settings';
import { showStatus } from './status';

const CHECKBOXES = [
  ['wrap_lorebook_entries', 'wrap_lorebook_entries'],
  ['keep_tags_from_model', 'lorebook_wrapper_keep_tags'],
  ['add_book_and_position', 'lorebook_wrapper_book_and_position'],
  ['inspect_requests', 'lorebook_wrapper_inspect_requests'],
  ['save_reports', 'lorebook_wrapper_save_reports'],
] as const;

/** What the drawer's two buttons do. */
export interface InspectorActions {
  inspect: () => unknown;
  forget: () => unknown;
}

export function addDrawer({ inspect, forget }: InspectorActions): void {
  const drawer = element('div', { className: 'extension_container', innerHTML: markup });
  // SillyTavern's own `data-i18n` would look the texts up without our prefix.
  for (const node of drawer.querySelectorAll('[data-text]'))
    node.textContent = translate(node.textContent.trim().replace(/\s+/g, ' '));
  const control = (id: string): HTMLInputElement => drawer.querySelector(`#${id}`) as HTMLInputElement;
  const ownProxy = control('lorebook_wrapper_own_proxy');

  function showSettings(): void {
    const settings = readSettings();
    for (const [key, id] of CHECKBOXES) control(id).checked = settings[key];
    control('lorebook_wrapper_save_reports').disabled = !settings.inspect_requests;
    if (document.activeElement !== ownProxy) ownProxy.value = settings.own_proxy_address;
  }

  // jQuery's handlers also hear `.trigger('change')`, which is how scripts work SillyTavern's controls.
  for (const [key, id] of CHECKBOXES) {
    $(control(id)).on('input change', () => saveSettings({ [key]: control(id).checked }));
  }
  $(ownProxy).on('input change', () => saveSettings({ own_proxy_address: ownProxy.value.trim() }));
  onPress(control('lorebook_wrapper_inspect'), inspect);
  onPress(control('lorebook_wrapper_forget'), forget);
  // The field is folded away, unless it is in use.
  ownProxy.closest('details')?.toggleAttribute('open', !!readSettings().own_proxy_address);

  showStatus(control('lorebook_wrapper_status'), showSettings);
  addToExtensionsPanel(drawer);
}
