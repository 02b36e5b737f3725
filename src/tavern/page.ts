// The places and controls of SillyTavern's page that the UI uses.
import { getContext } from './context';
import { t } from './language';
import { button } from './elements';
import { on } from './events';
import { onRemoval, removal } from './patches';
import type { Message } from './types';
import * as commands from '/scripts/slash-commands.js';
import * as utils from '/scripts/utils.js';

function mount(container: string, element: Element): void {
  document.querySelector(container)?.append(element);
  onRemoval(() => element.remove());
}

export function addToExtensionsPanel(element: Element): void {
  mount('#extensions_settings2', element);
}

export function addToWandMenu(element: Element): void {
  mount('#extensionsMenu', element);
}

/** `message` looks it up afresh, since its place in the chat can change. */
export function messagesOnScreen(): { message: () => Message | undefined; buttons: Element }[] {
  const { chat } = getContext();
  return [...document.querySelectorAll('#chat > .mes .mes_buttons')].map((buttons) => ({
    buttons,
    message: () => chat[Number(buttons.closest('.mes')?.getAttribute('mesid'))],
  }));
}

/** Calls back when a message has come onto the screen, or shows another swipe. */
export function onMessagesDrawn(callback: () => void): void {
  const observer = new MutationObserver(callback);
  observer.observe(document.querySelector('#chat') ?? document.body, { childList: true });
  onRemoval(() => observer.disconnect());
  for (const event of [
    'CHARACTER_MESSAGE_RENDERED',
    'MESSAGE_SWIPED',
    'MESSAGE_SWIPE_DELETED',
    'MESSAGE_UPDATED',
  ] as const)
    on(event, callback);
}

/** Takes an element: a string would become `innerHTML`, unsanitised. */
export function showPopup(content: Element): { close(): Promise<unknown>; closed: Promise<unknown> } {
  const { Popup, POPUP_TYPE } = getContext();
  const options = { okButton: t`Close`, wider: true, leftAlign: true, allowVerticalScrolling: true };
  const popup = new Popup(content, POPUP_TYPE.TEXT, '', options);
  return { closed: popup.show(), close: () => popup.completeCancelled() };
}

/** A control in the wand menu is hidden by now, and a command has none. The wand's own button then stands for it. */
export function returnFocusTo(control: Element | null): void {
  const isShown = control instanceof HTMLElement && control !== document.body && !!control.offsetParent;
  (isShown ? control : document.querySelector<HTMLElement>('#extensionsMenuButton'))?.focus({
    preventScroll: true,
  });
}

/** Resolves with whether the user chose to go on. */
export async function askFirst(content: Element, goOn: string): Promise<boolean> {
  const { Popup, POPUP_TYPE } = getContext();
  // Enter must not choose the harmful way.
  const options = { okButton: goOn, cancelButton: t`Cancel`, defaultResult: 0, leftAlign: true };
  return !!(await new Popup(content, POPUP_TYPE.CONFIRM, '', options).show());
}

export const downloadJson = (value: unknown, name: string): void =>
  utils.download(JSON.stringify(value), `${name}.json`, 'application/json');

export interface Command {
  name: string;
  help: string;
  returns?: string;
  choices?: string[];
  run(argument: string): string | Promise<string>;
}

export function addSlashCommand(command: Command): void {
  const { SlashCommandParser, SlashCommand, SlashCommandArgument } = getContext();
  const { name, help, returns, choices } = command;
  SlashCommandParser.addCommandObject(
    SlashCommand.fromProps({
      name,
      helpString: help,
      returns,
      unnamedArgumentList: choices
        ? [SlashCommandArgument.fromProps({ description: choices.join(', '), enumList: choices })]
        : [],
      callback: (_named: unknown, argument: unknown) => command.run(String(argument).trim()),
    }),
  );
  onRemoval(() => Reflect.deleteProperty(SlashCommandParser.commands, name));
}

/** SillyTavern's own command draws older messages if it has to. */
export const scrollToMessage = (index: number): Promise<unknown> =>
  getContext().executeSlashCommandsWithOptions(`/chat-jump ${index}`);

/** What a typed command returns is shown nowhere. */
export const commandWasTyped = (): boolean => !!commands.isExecutingCommandsFromChatInput;

/** Over plain http, where browsers offer no clipboard, SillyTavern copies in another way, and returns nothing. */
const copyText = async (text: string): Promise<void> => utils.copyText(text);

export function onReturnToPage(callback: () => void): void {
  addEventListener('focus', callback, { signal: removal });
  document.addEventListener('visibilitychange', () => document.hidden || callback(), { signal: removal });
}

export function copyButton(label: string, text: () => string | Promise<string>): HTMLElement {
  const copy = button(label, async () => {
    copy.textContent = await copyText(await text()).then(
      () => t`Copied`,
      () => t`Could not copy`,
    );
    // That other way takes the focus.
    copy.focus();
    setTimeout(() => (copy.textContent = label), 2000);
  });
  return copy;
}
