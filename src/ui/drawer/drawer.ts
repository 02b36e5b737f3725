import markup from '../../../settings.html';
import { historyChanged } from '../../host/history/history';
import { addToExtensionsPanel } from '../../host/tavern/page';
import { readSettings, saveSettings } from '../../host/tavern/settings';
import { element, onPress } from '../elements';
import { inspect } from '../inspector/popup';
import { showStatus } from './status';

const CHECKBOXES = [
  ['wrap_lorebook_entries', 'wrap_lorebook_entries'],
  ['keep_tags_from_model', 'lorebook_wrapper_keep_tags'],
  ['add_book_and_position', 'lorebook_wrapper_book_and_position'],
] as const;

export function addDrawer(): void {
  const drawer = element('div', { className: 'extension_container', innerHTML: markup });
  const control = (id: string): HTMLInputElement => drawer.querySelector(`#${id}`) as HTMLInputElement;
  const ownProxy = control('lorebook_wrapper_own_proxy');

  function showSettings(): void {
    const settings = readSettings();
    for (const [key, id] of CHECKBOXES) control(id).checked = settings[key];
    if (document.activeElement !== ownProxy) ownProxy.value = settings.own_proxy_address;
  }

  // jQuery's handlers also hear `.trigger('change')`, which is how scripts work SillyTavern's controls.
  for (const [key, id] of CHECKBOXES) {
    $(control(id)).on('input change', () => saveSettings({ [key]: control(id).checked }));
  }
  $(ownProxy).on('input change', () => saveSettings({ own_proxy_address: ownProxy.value.trim() }));
  onPress(control('lorebook_wrapper_inspect'), inspect);

  // A setting can also be assigned in the console, which sends no word.
  historyChanged.listen(showSettings);
  showStatus(control('lorebook_wrapper_status'), showSettings);
  addToExtensionsPanel(drawer);
}
