// Keeps the saved reports in step with the chats that hold their replies.
import { asFileName } from '../../lore/file-names';
import { channel } from '../../tavern/channel';
import { chatKey, getContext, readChatKey, t } from '../../tavern/context';
import { on } from '../../tavern/events';
import { removal } from '../../tavern/patches';
import type { Message, Renaming } from '../../tavern/types';
import { messageOfError, warn } from '../../tavern/warnings';
import { unpack } from '../report/packing';
import type { Analysis } from '../report/types';
import { copiesIn } from './replies';
import { ReportStore, type Head } from './store';

/** A report has been saved or removed, or the open chat's have been found. */
export const savedChanged = channel();

let store: ReportStore | undefined;
let queue: Promise<unknown> = Promise.resolve();

function warnOfStorage(cause: string): void {
  warn(
    'storage',
    t`Saving or reading lore reports in this browser failed: ${cause}. Chatting is not affected, and new reports last until you reload.`,
  );
}

/** Runs after all that was asked for before it. If storage fails, the user is told once, and there is no result. */
function withStore<T>(work: (opened: ReportStore) => Promise<T> | T): Promise<T | undefined> {
  const result = queue
    .then(async () => {
      if (!store) await refresh((store = new ReportStore()));
      return work(store);
    })
    .catch((error: unknown) => {
      warnOfStorage(messageOfError(error));
      return undefined;
    });
  queue = result;
  return result;
}

async function refresh(opened: ReportStore): Promise<void> {
  if (!(await opened.refresh())) warnOfStorage(t`some were damaged`);
}

const changeStore = (work: (opened: ReportStore) => Promise<unknown>): Promise<void> =>
  withStore(work).then(() => savedChanged.send());

/** At once, from the index as it was last read. */
export const savedHead = (stamp: number): Head | undefined => store?.heads.get(stamp);

export const savedAreRead = (): Promise<unknown> => withStore(() => undefined);

export const loadSaved = (stamp: number): Promise<Analysis | undefined> =>
  withStore(async (opened) => {
    const head = opened.heads.get(stamp);
    return head && unpack(await opened.load(head));
  });

export const saveReport = (...what: Parameters<ReportStore['save']>): Promise<void> =>
  changeStore(async (opened) => {
    if (removal.aborted) return;
    await opened.save(...what);
    await claim(opened, openChat());
  });

export const forgetSaved = (): Promise<void> => changeStore((opened) => opened.clear());

interface OpenChat {
  owner: string;
  name: string;
  messages: Message[];
}

let lastOpened: OpenChat | undefined;

function openChat(): OpenChat {
  const context = getContext();
  return (lastOpened = { ...readChatKey(chatKey(context)), messages: [...context.chat] });
}

/** Notes that this chat holds its replies, as do the copies that were made of it. No event tells of a checkpoint. */
async function claim(opened: ReportStore, chat: OpenChat | undefined): Promise<void> {
  if (!chat?.owner) return;
  for (const [stamp, copies] of copiesIn(chat.messages)) {
    const head = opened.heads.get(stamp);
    const chats = [...new Set([...(head?.chats ?? []), chat.name, ...copies])];
    if (head && (chats.length > head.chats.length || head.owner !== chat.owner))
      await opened.update({ ...head, owner: chat.owner, chats });
  }
}

export function followChats(): void {
  const onOpened = (): Promise<void> => {
    const chats = [lastOpened, openChat()];
    return changeStore(async (opened) => {
      await refresh(opened);
      for (const chat of chats) await claim(opened, chat);
    });
  };
  on('CHAT_CHANGED', onOpened);
  // A chat may have been opened while the inspector was loading.
  void onOpened();
  on('CHAT_RENAMED', (renaming) => {
    const { owner, from, to } = readRenaming(renaming);
    return changeStore(async (opened) => {
      for (const head of [...opened.heads.values()]) {
        if (head.owner === owner && head.chats.includes(from))
          await opened.update({ ...head, chats: head.chats.map((name) => (name === from ? to : name)) });
      }
    });
  });
}

export function readRenaming({
  groupId,
  avatarId = '',
  oldFileName,
  newFileName,
}: Renaming): Record<'owner' | 'from' | 'to', string> {
  const bare = (file: string): string => asFileName(file.replace(/\.jsonl$/, ''));
  return { owner: groupId || avatarId, from: bare(oldFileName), to: bare(newFileName) };
}

/** A report goes when no chat that holds its reply is left. */
export const dropWithChat = (name: string, chatsLeft: (owner: string) => Promise<string[]>): Promise<void> =>
  changeStore(async (opened) => {
    await refresh(opened);
    await claim(opened, lastOpened);
    const orphans = [];
    for (const head of [...opened.heads.values()].filter(({ chats }) => chats.includes(name))) {
      const left = await chatsLeft(head.owner);
      const chats = head.chats.filter((each) => left.includes(each));
      if (chats.length) await opened.update({ ...head, chats });
      else orphans.push(head.stamp);
    }
    if (orphans.length) await opened.remove(orphans);
  });
