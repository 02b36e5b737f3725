// The ways into the inspector. Its code is fetched only when its checkbox is ticked, or someone asks for it.
import type { LorebookWrapper, Report } from './extension';
import { lazily } from './lore/lazily';
import { t } from './tavern/language';
import { element } from './tavern/elements';
import { addSlashCommand, addToWandMenu, askFirst } from './tavern/page';
import { removal } from './tavern/patches';
import { isInspecting, settingsChanged } from './tavern/settings';
import { messageOfError, tell, warn } from './tavern/warnings';
import type { InspectorActions } from './wrapping/drawer/drawer';

type Inspector = typeof import('./inspector');

const fetchInspector = lazily(() => import('./inspector'));

let started: Inspector | undefined;
let wasAsked = false;

type ReportListener = Parameters<LorebookWrapper['onReport']>[0];
/** Each has an object of its own, so that one function can be added and stopped twice. */
const reportListeners = new Set<{ listener: ReportListener }>();

/** Each listener gets its own copy. None is waited for, and a fault in one is only logged. */
function announce(report: () => Promise<Report | null>): void {
  for (const each of reportListeners)
    report()
      .then((copy) => copy && reportListeners.has(each) && each.listener(copy))
      .catch((error: unknown) => console.error('[Lorebook Wrapper] onReport', error));
}

function onReport(listener: ReportListener): () => void {
  if (typeof listener !== 'function') throw new TypeError('onReport: the listener must be a function');
  const own = { listener };
  reportListeners.add(own);
  return () => void reportListeners.delete(own);
}

const load = lazily(async () => {
  wasAsked = true;
  try {
    const inspector = await fetchInspector();
    if (!removal.aborted) inspector.startInspector(announce);
    return (started = inspector);
  } catch (error) {
    console.error('[Lorebook Wrapper]', error);
    const message = t`The inspector could not be loaded. Wrapping is not affected. Reload the page to try again.`;
    warn('inspector', message);
    throw new Error(message, { cause: error });
  }
});

/** The inspector, if it is recording. */
const recording = async (): Promise<Inspector | undefined> =>
  isInspecting() ? load().catch(() => undefined) : undefined;

const tellOfError = (error: unknown): void => tell(messageOfError(error));

/** Opens the popup. It does not wait for the user to close it. */
async function inspect(): Promise<void> {
  const wasAskedBefore = wasAsked;
  try {
    (started ?? (await load())).openInspector();
  } catch (error) {
    // If this very call began the loading, the warning has just told the user.
    if (wasAskedBefore) tellOfError(error);
  }
}

export const inspectorFunctions = {
  lastReport: async () => (await recording())?.lastReport() ?? null,
  reports: async () => (await recording())?.reports() ?? [],
  reportFor: async (index) => (await recording())?.reportFor(index) ?? null,
  tryMessage: async (text, options) => (await load()).tryMessage(text, options),
  checkBooks: async () => (await load()).checkBooks(),
  replayChat: async (options) => (await load()).replayChat(options),
  inspect,
  onReport,
} satisfies Partial<LorebookWrapper>;

export const removeHistory = async (): Promise<void> => (await fetchInspector()).removeHistory();

const forgetReports = async (): Promise<void> => (await fetchInspector()).forgetReports();

export const inspectorActions: InspectorActions = {
  inspect,
  async forget() {
    const question = t`Forget the reports of all your chats in this browser? That can't be undone. Your chats are not changed.`;
    if (await askFirst(element('p', {}, question), t`Forget all reports`))
      await forgetReports().then(() => tell(t`The reports are forgotten.`), tellOfError);
  },
};

export function offerInspector(): void {
  const loadIfWanted = (): void => void recording();
  loadIfWanted();
  settingsChanged.listen(loadIfWanted);

  const item = element(
    'div',
    { id: 'lorebook_wrapper_wand', className: 'list-group-item flex-container flexGap5', onclick: inspect },
    element('div', { className: 'fa-solid fa-book-atlas extensionsMenuExtensionButton' }),
    element('span', {}, t`Inspect lore`),
  );
  addToWandMenu(element('div', { className: 'extension_container' }, item));
  addSlashCommand({
    name: 'lore-inspect',
    help: t`Shows which lore was sent, which was not, and why.`,
    run: () => inspect().then(() => ''),
  });
}
