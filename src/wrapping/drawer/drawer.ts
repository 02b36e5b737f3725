import markup from '../../../settings.html';
import { forgetReports } from '../../inspector/history/history';
import { t } from '../../tavern/context';
import { addToExtensionsPanel } from '../../tavern/page';
import { readSettings, saveSettings } from '../../tavern/settings';
import { tell } from '../../tavern/warnings';
import { element, onPress } from '../../tavern/elements';
import { inspect } from '../../inspector/popup';
import { showStatus } from './status';

const CHECKBOXES = [
  ['wrap_lorebook_entries', 'wrap_lorebook_entries'],
  ['keep_tags_from_model', 'lorebook_wrapper_keep_tags'],
  ['add_book_and_position', 'lorebook_wrapper_book_and_position'],
  ['save_reports', 'lorebook_wrapper_save_reports'],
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
  onPress(control('lorebook_wrapper_forget'), () =>
    forgetReports().then(() => tell(t`The reports are forgotten.`)),
  );

  showStatus(control('lorebook_wrapper_status'), showSettings);
  addToExtensionsPanel(drawer);
}
