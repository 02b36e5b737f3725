// The places and controls of SillyTavern's page that the UI uses.
import * as utils from '/scripts/utils.js';
import { getContext, t } from './context';
import { onRemoval } from './patches';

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

/** Takes an element: a string would become `innerHTML`, unsanitised. */
export function showPopup(content: Element): { close(): Promise<unknown>; closed: Promise<unknown> } {
  const { Popup, POPUP_TYPE } = getContext();
  const options = { okButton: t`Close`, wider: true, leftAlign: true, allowVerticalScrolling: true };
  const popup = new Popup(content, POPUP_TYPE.TEXT, '', options);
  return { closed: popup.show(), close: () => popup.completeCancelled() };
}

export interface Command {
  name: string;
  help: string;
  returns?: string;
  choices?: string[];
  run(argument: string): string;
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

/** Also works over plain http, where browsers offer no clipboard. */
export const copyText = (text: string): Promise<void> => utils.copyText(text);
