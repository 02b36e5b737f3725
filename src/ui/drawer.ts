import markup from '../../settings.html';
import { addToExtensionsPanel } from '../host/tavern/page';
import { requestRecorded } from '../host/inspector/history';
import { readSettings, saveSettings, settingsChanged } from '../host/tavern/settings';
import { element, onPress } from './elements';
import { inspect } from './inspector';
import { showStatus } from './status';

export function addDrawer(signal: AbortSignal): void {
  const drawer = element('div', { className: 'extension_container', innerHTML: markup });
  const control = (id: string): HTMLInputElement => drawer.querySelector(`#${id}`) as HTMLInputElement;
  const wrapping = control('wrap_lorebook_entries');
  const bookAndPosition = control('lorebook_wrapper_book_and_position');
  const ownProxy = control('lorebook_wrapper_own_proxy');

  function showSettings(): void {
    const settings = readSettings();
    wrapping.checked = settings.wrap_lorebook_entries;
    bookAndPosition.checked = settings.add_book_and_position;
    if (document.activeElement !== ownProxy) ownProxy.value = settings.own_proxy_address;
  }

  // jQuery's handlers also hear `.trigger('change')`, which is how scripts work SillyTavern's controls.
  $(wrapping).on('input change', () => saveSettings({ wrap_lorebook_entries: wrapping.checked }));
  $(bookAndPosition).on('input change', () =>
    saveSettings({ add_book_and_position: bookAndPosition.checked }),
  );
  $(ownProxy).on('input change', () => saveSettings({ own_proxy_address: ownProxy.value.trim() }));
  onPress(control('lorebook_wrapper_inspect'), inspect);

  // A setting can also be assigned in the console, which sends no word.
  drawer.querySelector('.inline-drawer-toggle')?.addEventListener('click', showSettings);
  requestRecorded.listen(showSettings, signal);
  settingsChanged.listen(showSettings, signal);

  showSettings();
  showStatus(control('lorebook_wrapper_status'), signal);
  addToExtensionsPanel(drawer, signal);
}
