/*
 * Reads the open chat as plain data. Looking must change nothing, so nothing here may run a macro, emit an event or
 * write to an object of SillyTavern's. docs/hook.md lists the functions of SillyTavern that look like reads and are not.
 */
import type { HostEntry } from '../../../lore/host-entries';
import {
  charactersInChat,
  chatKey,
  chatOwner,
  currentGroup,
  fileOf,
  getContext,
  isChatOpen,
  postToTavern,
  stampOf,
} from '../../../tavern/context';
import { t } from '../../../tavern/language';
import { CHARACTER_NOTE, IN_CHAT, isCharacterNote, NOTE, QUIET } from '../../../tavern/prompt-keys';
import { promptSize, replyRoom } from '../../../tavern/tokens';
import type { Character, Context, Message, StoredPrompt, StoredPrompts } from '../../../tavern/types';
import { peekAtStoredPrompts } from '../../../wrapping/for-inspector';
import { hasBook, orLoadError } from '../book-files';
import { asOwn, joinedMembers, sceneMessageOf, wholeCardOf } from './chat-record';
import { readMacroValues } from './macro-values';
import { readPromptSetup } from './setup';
import { promptsAmong, speakerFrom } from './scan-record';
import type { PromptSetup } from '../../scan/data/prompt-setup';
import { REPLY_ORDERS, type Member, type ReplyType, type Scene } from '../../scan/chat/scene';
import type { Script } from '../../scan/chat/scripts';
import * as worldInfo from '/scripts/world-info.js';
import * as utils from '/scripts/utils.js';
import * as regex from '/scripts/extensions/regex/engine.js';

/** `SCRIPT_TYPES`, and `chara_note_position`. */
const GLOBAL_SCRIPTS = 0;
const PRESET_SCRIPTS = 2;
const BEFORE_NOTE = 1;
const AFTER_NOTE = 2;

/** With no chat open, the scene is an empty chat with the books that are selected under World Info. */
export async function readScene(): Promise<Scene> {
  const live = isChatOpen(getContext()) ? getContext() : withoutChat(getContext());
  const key = chatKey(getContext());
  const { chatMetadata, powerUserSettings: power } = live;
  const cast = membersOf(live);
  if (live.groupId && !cast.length) throw new Error(t`This group has no members.`);
  const whole = await Promise.all(
    [...new Set([...cast, ...charactersInChat(live), ...pastSpeakersIn(live)])].map(loadCard),
  );
  const context = { ...live, characters: whole };
  const everyone = new Map(whole.map((character) => [character.avatar, memberFrom(character, context)]));
  const [first = memberFrom(undefined, context), ...others] = (cast.length ? cast : whole).flatMap(
    ({ avatar }) => everyone.get(avatar) ?? [],
  );

  const names = new Set([first, ...everyone.values()].flatMap(({ links }) => Object.values(links).flat()));
  const books = new Map<string, HostEntry[]>();
  for (const world of [...names].filter(hasBook)) {
    const entries = Object.values((await orLoadError(world, () => live.loadWorldInfo(world))).entries ?? {});
    books.set(
      world,
      entries.map(({ uid, ...rest }) => ({ uid, world, ...rest })),
    );
  }
  if (chatKey(getContext()) !== key) throw new Error(t`Another chat was opened in the meantime.`);

  const {
    add_to_prompts: addsReasoning,
    max_additions: most,
    prefix = '',
    suffix = '',
    separator = '',
  } = power.reasoning;
  const toolsAreOn = live.isToolCallingSupported();
  return {
    books,
    entryFields: [...Object.keys(worldInfo.newWorldInfoEntryTemplate ?? {}), 'characterFilter'],
    settings: worldInfo.getWorldInfoSettings(),
    context: promptSize(),
    replyRoom: replyRoom(live),
    chat: live.chat.map((message) => sceneMessageOf(message, toolsAreOn)),
    members: [first, ...others],
    characters: live.characters.flatMap((character) => speakerFrom(character, live) ?? []),
    replyOrder: live.groupId
      ? (REPLY_ORDERS[Number(currentGroup(live)?.activation_strategy)] ?? 'natural')
      : undefined,
    replies: repliesOf(live.chat).flatMap(({ length, message }) => {
      const member = live.groupId ? everyone.get(writerOf(message, live)?.avatar ?? '') : first;
      return member ? [{ length, member, type: message.swipe_id ? 'swipe' : 'normal' }] : [];
    }),
    macros: readMacroValues(live),
    timedEffects: structuredClone(chatMetadata.timedWorldInfo ?? {}),
    noteInterval: chatOwner(live) || !isChatOpen(live) ? Number(chatMetadata.note_interval) : 0,
    reasoning: { most: addsReasoning ? most : 0, prefix, suffix: suffix + separator },
    ifEmpty: (live.mainApi === 'openai' && live.chatCompletionSettings.send_if_empty?.trim()) || '',
    vectors: vectorsOf(live),
    readRegex: worldInfo.parseRegexFromString,
    readPattern: utils.regexFromString,
    hashOf: utils.getStringHash,
  };
}

/** The welcome screen has messages too. A chat is taken to have its Author's Note on. */
const withoutChat = (context: Context): Context => ({
  ...context,
  chat: [],
  chatMetadata: { note_interval: 1, note_position: IN_CHAT },
  powerUserSettings: { ...context.powerUserSettings, persona_description_lorebook: '' },
});

/** The members of the open group in its order, the muted ones last. There are none outside a group. */
export function membersOf(context: Context): Character[] {
  const { members = [], disabled_members: muted = [] } = currentGroup(context) ?? {};
  return [...new Set([...members.filter((avatar) => !muted.includes(avatar)), ...members])].flatMap(
    (avatar) => context.characters.find((character) => character.avatar === avatar) ?? [],
  );
}

/** Greetings are no replies. An imported chat may not say which messages a model wrote, so any after the user's first counts. */
function repliesOf(chat: Message[]): { length: number; message: Message }[] {
  const first = chat.findIndex(({ is_user }) => is_user);
  return chat.flatMap((message, length) => {
    const isSpoken = !message.is_user && !message.is_system && message.extra?.type !== 'narrator';
    return isSpoken && (stampOf(message) ?? (first >= 0 && length > first)) ? [{ length, message }] : [];
  });
}

const writerOf = (
  { original_avatar: avatar, name }: Message,
  { characters }: Context,
): Character | undefined =>
  characters.find((each) => each.avatar === avatar) ?? characters.find((each) => each.name === name);

/** The characters who have replied in a group's chat, though they may have left the group since. */
const pastSpeakersIn = (context: Context): Character[] =>
  context.groupId ? repliesOf(context.chat).flatMap(({ message }) => writerOf(message, context) ?? []) : [];

/** SillyTavern may hold only the outline of a card. Its own way to load the rest would replace the live object. */
async function loadCard(character: Character): Promise<Character> {
  if (!character.shallow) return character;
  const response = await postToTavern('/api/characters/get', { avatar_url: character.avatar }).catch(
    () => undefined,
  );
  if (!response?.ok) throw new Error(t`The card of ${character.name} could not be read.`);
  return (await response.json()) as Character;
}

/** There is no character in a Temporary Chat. */
function memberFrom(character: Character | undefined, all: Context): Member {
  const extensionPrompts = promptsOnTurnOf(character, all);
  const name = character?.name ?? all.name2;
  const context = {
    ...all,
    characterId: character && all.characters.indexOf(character),
    name2: name,
    extensionPrompts,
  };
  const setupFor = (type: ReplyType): PromptSetup =>
    readPromptSetup(context, { type, options: {}, otherScans: [], scan: { note: extensionPrompts[NOTE] } })();
  return {
    name,
    avatar: character?.avatar ?? '',
    isMuted: !!character && !!currentGroup(all)?.disabled_members?.includes(character.avatar),
    speaker: speakerFrom(character, context),
    links: linksOf(character, context),
    wholeCard: wholeCardOf(context, character),
    prompts: promptsAmong(peekAtStoredPrompts(context)),
    scripts: scriptsFor(character, context),
    setups: { normal: setupFor('normal'), swipe: setupFor('swipe'), regenerate: setupFor('regenerate') },
  };
}

/** A book that is linked twice is scanned once, under the first of these links that names it. */
function linksOf(character: Character | undefined, context: Context): Member['links'] {
  const taken = new Set<string>();
  const claim = (...names: (string | undefined)[]): string[] => {
    const fresh = [...new Set(names)].flatMap((name) => (name && !taken.has(name) ? name : []));
    for (const name of fresh) taken.add(name);
    return fresh;
  };
  const extra = worldInfo.world_info?.charLore?.find(({ name }) => character && name === fileOf(character));
  // SillyTavern drops a missing book from its global list as it loads, but not from the saved one.
  const lost = worldInfo.world_info?.globalSelect?.filter((name) => !hasBook(name)) ?? [];
  return {
    global: claim(...(worldInfo.selected_world_info ?? []), ...lost),
    chat: claim(context.chatMetadata.world_info),
    persona: claim(context.powerUserSettings.persona_description_lorebook),
    character: claim(character?.data?.extensions?.world, ...(extra?.extraBooks ?? [])),
  };
}

/** The stored prompts as `Generate` leaves them before its scan. It writes the notes anew, and empties the quiet prompt. */
function promptsOnTurnOf(character: Character | undefined, context: Context): StoredPrompts {
  const { extensionPrompts, extensionSettings, chatMetadata } = context;
  const scan = !!extensionSettings.note?.allowWIScan;
  const own = extensionSettings.note?.chara?.find(({ name }) => character && name === fileOf(character));
  const typed = document.querySelector<HTMLTextAreaElement>('#extension_floating_prompt')?.value ?? '';
  const parts = !own?.useChara
    ? [typed]
    : own.position === BEFORE_NOTE
      ? [own.prompt, typed]
      : own.position === AFTER_NOTE
        ? [typed, own.prompt]
        : [own.prompt];
  const note = {
    value: parts.join('\n'),
    scan,
    position: Number(chatMetadata.note_position),
    depth: Number(chatMetadata.note_depth),
  };

  const writers = currentGroup(context)?.generation_mode
    ? joinedMembers(context, character, false)
    : [character ?? []].flat();
  const characterNotes = writers.map((each, at): [string, StoredPrompt] => {
    const value = asOwn(each.data?.extensions?.depth_prompt?.prompt?.trim() ?? '', each);
    return [`${CHARACTER_NOTE}_${at}`, { value, scan, position: IN_CHAT, depth: 0 }];
  });
  const kept = Object.entries(extensionPrompts).filter(([key]) => key !== QUIET && !isCharacterNote(key));
  return { ...Object.fromEntries([...kept, ...characterNotes]), [NOTE]: note };
}

/** `getRegexScripts` would give the scripts of the character who spoke last. */
function scriptsFor(character: Character | undefined, { extensionSettings }: Context): Script[] {
  if (extensionSettings.disabledExtensions?.includes('regex')) return [];
  const shared = [GLOBAL_SCRIPTS, PRESET_SCRIPTS].flatMap(
    (type) => regex.getScriptsByType?.(type, { allowedOnly: true }) ?? [],
  );
  const isAllowed = character && extensionSettings.character_allowed_regex?.includes(character.avatar);
  const own = isAllowed && character.data?.extensions?.regex_scripts;
  return structuredClone([...shared, ...(Array.isArray(own) ? (own as Script[]) : [])]);
}

/** Follows `activateWorldInfo` in the Vector Storage extension. */
function vectorsOf({ extensionSettings: { vectors, disabledExtensions } }: Context): Scene['vectors'] {
  if (!vectors?.enabled_world_info || disabledExtensions?.includes('vectors')) return 'none';
  return vectors.enabled_for_all ? 'all' : 'vectorized';
}
