// The places and controls of SillyTavern's page that the UI uses.
import * as utils from '/scripts/utils.js';
import * as worldInfo from '/scripts/world-info.js';
import { getContext, t } from './context';

function mount(container: string, element: Element, signal: AbortSignal): void {
  document.querySelector(container)?.append(element);
  signal.addEventListener('abort', () => element.remove());
}

export function addToExtensionsPanel(element: Element, signal: AbortSignal): void {
  mount('#extensions_settings2', element, signal);
}

export function addToWandMenu(element: Element, signal: AbortSignal): void {
  mount('#extensionsMenu', element, signal);
}

/** Takes an element: a string would become `innerHTML`, unsanitised. */
export function showPopup(content: Element): { close(): Promise<unknown> } {
  const { Popup, POPUP_TYPE } = getContext();
  const options = { okButton: t`Close`, wider: true, leftAlign: true, allowVerticalScrolling: true };
  const popup = new Popup(content, POPUP_TYPE.TEXT, '', options);
  void popup.show();
  return { close: () => popup.completeCancelled() };
}

export interface Command {
  name: string;
  help: string;
  returns?: string;
  choices?: string[];
  run(argument: string): string;
}

export function addSlashCommand(command: Command, signal: AbortSignal): void {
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
  signal.addEventListener('abort', () => Reflect.deleteProperty(SlashCommandParser.commands, name));
}

/** An entry that another extension made up may name a book that doesn't exist. */
export const hasBook = (book: string): boolean => worldInfo.world_names?.includes(book) ?? false;

export const openBook = (book: string): void => worldInfo.openWorldInfoEditor(book);

/** Also works over plain http, where browsers offer no clipboard. */
export const copyText = (text: string): Promise<void> => utils.copyText(text);
