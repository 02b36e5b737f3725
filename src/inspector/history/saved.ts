// Keeps the saved reports in step with the chats that hold their replies.
import { asFileName } from '../../lore/file-names';
import { channel } from '../../tavern/channel';
import { chatKey, getContext, readChatKey } from '../../tavern/context';
import { sentences, t } from '../../tavern/language';
import { on } from '../../tavern/events';
import { removal } from '../../tavern/patches';
import type { Renaming } from '../../tavern/types';
import { messageOfError, warn } from '../../tavern/warnings';
import { askingForChats, type ChatsLeft } from '../host/chat-files';
import { unpack } from '../report/packing';
import { missedIn } from '../report/report';
import type { Analysis } from '../report/types';
import { orphansAmong, unnamedChats, type Chat } from './lost-chats';
import { copiesIn } from '../host/replies';
import { ReportStore, stampsOf, type Head } from './store';

/** A report has been saved or removed, or the open chat's have been found. */
export const savedChanged = channel();

let store: ReportStore | undefined;
let queue: Promise<unknown> = Promise.resolve();

const warnOfStorage = (what: string): void =>
  warn('storage', sentences(what, t`Chatting is not affected, and new reports last until you reload.`));

/** Runs after all that was asked for before it. If storage fails, the user is told once, and there is no result. */
function withStore<T>(work: (opened: ReportStore) => Promise<T> | T): Promise<T | undefined> {
  const result = queue
    .then(async () => {
      if (!store) await refresh((store = new ReportStore()));
      return work(store);
    })
    .catch((error: unknown) => {
      warnOfStorage(
        t`Saving or reading lore reports in this browser failed with the error "${messageOfError(error)}".`,
      );
      return undefined;
    });
  queue = result;
  return result;
}

async function refresh(opened: ReportStore): Promise<void> {
  if (!(await opened.refresh())) warnOfStorage(t`Some of the lore reports in this browser were damaged.`);
}

const changeStore = (work: (opened: ReportStore) => Promise<unknown>): Promise<void> =>
  withStore(work).then(() => savedChanged.send());

/** Returns the heads from the index as it was last read, without waiting for storage. */
export const savedHeads = (): Head[] => [...(store?.heads.values() ?? [])];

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

export async function forgetSaved(): Promise<void> {
  const isCleared = await withStore((opened) => opened.clear().then(() => true));
  savedChanged.send();
  if (!isCleared) throw new Error(t`The saved reports could not be removed from this browser's storage.`);
}

export const deleteDatabases = (): Promise<void> => withStore((opened) => opened.deleteDatabases());

/** A Continue has given a reply a new stamp. */
export const restampSaved = (from: number, to: number): Promise<void> =>
  changeStore(async (opened) => {
    for (const head of [...opened.heads.values()].filter((each) => stampsOf(each).includes(from)))
      await opened.update({ ...head, laterStamps: [...(head.laterStamps ?? []), to] });
  });

let lastOpened: Chat | undefined;

function openChat(): Chat {
  const context = getContext();
  return (lastOpened = { ...readChatKey(chatKey(context)), messages: [...context.chat] });
}

/** Notes that this chat holds its replies, as do the copies that were made of it. No event tells of a checkpoint. */
async function claim(opened: ReportStore, chat: Chat | undefined): Promise<void> {
  if (!chat?.owner) return;
  const copies = copiesIn(chat.messages);
  for (const head of [...opened.heads.values()]) {
    const held = stampsOf(head).filter((stamp) => copies.has(stamp));
    if (!held.length) continue;
    const chats = [
      ...new Set([
        ...head.chats,
        chat.name,
        ...held.flatMap((stamp) => copies.get(stamp) ?? []).map(asFileName),
      ]),
    ];
    const missed =
      head.missed ??
      (await opened
        .load(head)
        .then((packed) => missedIn(unpack(packed).body))
        .catch(() => 0));
    if (chats.length > head.chats.length || head.owner !== chat.owner || missed !== head.missed)
      await opened.update({ ...head, owner: chat.owner, chats, missed });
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
  on('APP_READY', dropOrphans);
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

/**
 * Takes the chats that are gone off these reports, and the chat `lostBy`, which no longer holds their replies.
 * A report goes when no chat that holds its reply is left.
 */
async function release(
  opened: ReportStore,
  heads: Head[],
  chatsLeft: ChatsLeft,
  lostBy?: string,
): Promise<void> {
  const orphans = [];
  for (const head of heads) {
    const others = head.chats.filter((name) => name !== lostBy);
    const left = others.length ? await chatsLeft(head.owner) : [];
    const chats = others.filter((name) => left?.includes(asFileName(name)) ?? true);
    if (chats.length) await opened.update({ ...head, chats });
    else orphans.push(head.stamp);
  }
  if (orphans.length) await opened.remove(orphans);
}

/** Drops the reports whose replies are in no chat any more. */
async function dropOrphans(): Promise<void> {
  await savedAreRead();
  const [heads, chatsLeft] = [savedHeads(), askingForChats()];
  const orphans = await orphansAmong(heads, chatsLeft);
  if (!orphans.length) return;
  try {
    for await (const chat of unnamedChats(orphans, heads, chatsLeft))
      await withStore((opened) => claim(opened, chat));
  } catch {
    // Any of those chats may hold the replies, so the reports stay until the next start.
    return;
  }
  await changeStore((opened) =>
    release(
      opened,
      orphans.flatMap(({ stamp }) => opened.heads.get(stamp) ?? []),
      askingForChats(),
    ),
  );
}

export const dropWithChat = (name: string, chatsLeft: ChatsLeft): Promise<void> =>
  changeStore(async (opened) => {
    await refresh(opened);
    await claim(opened, lastOpened);
    await release(
      opened,
      [...opened.heads.values()].filter(({ chats }) => chats.includes(name)),
      chatsLeft,
    );
  });

/** Call it as messages of the open chat are deleted. `isGone` judges a reply by its stamps. `first` is waited for. */
export async function dropWithReplies(
  isGone: (stamps: number[]) => boolean,
  first: Promise<void>,
): Promise<void> {
  // Only the deleted messages themselves name the checkpoints that were made at them.
  const before = lastOpened;
  const { owner, name } = openChat();
  await first;
  await changeStore(async (opened) => {
    await refresh(opened);
    await claim(opened, before);
    const isOfChat = (head: Head): boolean => head.owner === owner && head.chats.includes(name);
    await release(
      opened,
      [...opened.heads.values()].filter((head) => isOfChat(head) && isGone(stampsOf(head))),
      askingForChats(),
      name,
    );
  });
}
