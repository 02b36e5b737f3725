/*
 * An entry's way from the checkbox to the request:
 *
 *   1. `drawer/` saves the setting.
 *   2. `scan/` steps in as SillyTavern joins the entries that it has activated, and puts each in its tag.
 *   3. `generation/` follows those entries into a prompt, and that prompt to the request that carries it.
 *   4. `unsaved/` keeps the tags out of SillyTavern's stored prompts, its variables and the model's reply.
 *      docs/limits.md lists where they can still be saved.
 *   5. `connection/` sees the request leave the page, and removes uncounted tags unless its address is known to.
 */
import { interceptEvents } from '../tavern/events';
import { undoEverything } from '../tavern/patches';
import { addWrapCommand } from './commands';
import { followDestination } from './connection/destination';
import { leaveTagsUncounted } from './connection/uncounted-tags';
import { addDrawer, type InspectorActions } from './drawer/drawer';
import { noteContinues } from './generation/continues';
import { followDepartures } from './generation/departures';
import { followGenerations } from './generation/generations';
import { giveUp } from './scan/health';
import { followScans } from './scan/scans';
import { removeEchoedTags } from './unsaved/echoed-tags';
import { keepTagsUnsaved } from './unsaved/unsaved-tags';

/** Starts all of it, or else none: tags must not be made while nothing keeps them from the model or from storage. */
export function startWrapping(inspector: InspectorActions): void {
  try {
    // Listeners of one event run in the order in which they were added, so each step comes after those that it relies on.
    interceptEvents();
    followDestination();
    leaveTagsUncounted();
    followScans();
    followGenerations();
    keepTagsUnsaved();
    followDepartures();
    noteContinues();
    removeEchoedTags();
    addDrawer(inspector);
    addWrapCommand();
  } catch (error) {
    console.error('[Lorebook Wrapper]', error);
    undoEverything();
    giveUp(String(error));
  }
}
