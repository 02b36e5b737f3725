interface Entry {
	name: string;
	uid: string;
	/** Every attribute, `name` and `uid` among them. */
	attributes: Record<string, string>;
	/** The text that was wrapped, without the tags of any pair inside it. */
	content: string;
	/** `text.slice(start, end)` is the pair. */
	start: number;
	end: number;
}
interface Problem {
	/** `unclosed-tag`: an opening tag with no partner. */
	kind: string;
	offset: number;
}
interface Parsed {
	entries: Entry[];
	problems: Problem[];
}
declare function parse(text: string): Parsed;
declare function filter(text: string, keep: (entry: Entry) => boolean): string;
declare function strip(text: string): string;
interface Attributes {
	/** The entry's title. Missing, null or empty gives "Unnamed Entry". */
	name?: unknown;
	uid: string | number;
	/** Written after `uid`, in order, unless null or undefined. Keys are made of `a-z` and `_`. */
	[more: string]: unknown;
}
declare function wrap(content: string, attributes: Attributes): string;
declare const POSITIONS: readonly [
	"before",
	"after",
	"note-top",
	"note-bottom",
	"depth",
	"examples-top",
	"examples-bottom",
	"outlet"
];
type Position = (typeof POSITIONS)[number] | "unknown";
declare const ROLES: readonly [
	"system",
	"user",
	"assistant"
];
type Role = (typeof ROLES)[number];
interface EntryRef {
	world: string;
	uid: string | number;
	/** In a damaged book entries can share a uid. The second of them has 1 here, and so on. */
	twin?: number;
}
interface EntryIdentity extends EntryRef {
	name: string;
	position: Position;
}
interface LoreEntry extends EntryIdentity {
	/** After macros and regex scripts, as far as the entry got. */
	content: string;
	depth?: number;
	role?: Role;
	outlet?: string;
	emptiedBy?: "macros" | "regex" | "extension";
}
type HostEntry = Record<string, unknown>;
interface WorldInfoSettings {
	world_info_depth: number;
	world_info_min_activations: number;
	world_info_min_activations_depth_max: number;
	world_info_use_group_scoring: boolean;
	world_info_budget: number;
	world_info_budget_cap: number;
	world_info_include_names: boolean;
	world_info_recursive: boolean;
	world_info_case_sensitive: boolean;
	world_info_match_whole_words: boolean;
	world_info_character_strategy: unknown;
	world_info_max_recursion_steps: number;
}
declare const LOGICS: readonly [
	"and-any",
	"not-all",
	"not-any",
	"and-all"
];
type Logic = (typeof LOGICS)[number];
interface Book {
	world: string;
	/** `extension`: another extension put its entries into the scan. */
	attachedTo: "global" | "character" | "chat" | "persona" | "extension";
	entries: number;
	/** The book's entries are not stored under their uids. */
	misnumbered?: true;
}
interface Budget {
	/** The World Info budget in tokens, or `null` if there was no scan. */
	budget: number | null;
	/** The setting that it comes from. */
	budgetSetBy: "context" | "cap" | null;
}
type BookLink = Exclude<Book["attachedTo"], "extension">;
type Source = {
	source: "message";
	message?: number;
} | {
	source: "entry";
	entry: EntryRef;
} | {
	source: "prompt" | "card";
	field: string;
};
interface Excerpt {
	excerpt: string;
	/** Where the match begins and ends in the excerpt. */
	match: [
		number,
		number
	];
}
type KeyFound = Source & Excerpt & {
	key: string;
};
interface KeyTrigger {
	kind: "key";
	/** The setting without which the key would not have been read. */
	via?: "min-activations" | "names" | "reasoning";
	/** The entry's other keys that matched too. */
	otherKeys?: string[];
	/** The keys of its Optional Filter that let it in. */
	filter?: KeyFound[];
}
type Trigger = (KeyTrigger & KeyFound) | {
	kind: "sticky";
	messagesLeft: number;
	startedAt?: number;
	startedBy?: KeyFound;
} | {
	kind: "constant" | "decorator" | "forced";
} | {
	kind: "unknown"; /** A regex key that took too long. */
	gaveUp?: string;
};
type RecursionLimit = "recursion-off" | "non-recursable" | "prevented" | "step-limit" | "budget" | "scan-depth";
type Mismatch = "letter-case" | "whole-word";
type NearMiss = KeyFound & {
	also?: Mismatch[];
} & ({
	hint: "too-deep";
	depthNeeded: number;
	ownDepth: boolean;
	/** Reports of 1.3.0 lack it. */ scanDepth?: number;
} | {
	hint: Mismatch | "spelling" | "ending";
	/** A key that matches the chat's word. */ suggestedKey?: string;
} | {
	hint: "not-scanned";
	cause?: "hidden" | "regex" | "translation" | "scan-depth";
} | {
	hint: "no-recursion";
	cause?: RecursionLimit;
});
type Hint = NearMiss | {
	hint: "broken-regex";
	key: string;
} | {
	hint: null; /** A regex key that took too long. */
	gaveUp?: string;
};
type GroupRule = "sticky" | "emptied" | "score" | "earlier" | "priority" | "roll";
interface FilterMiss {
	reason: "secondary-keys";
	key: string;
	logic: Logic;
	blocking: string[];
	missing: string[];
	/** Where the first blocking key stood, or what nearly matched a missing one. */
	blockedBy?: KeyFound;
	nearMiss?: Hint;
}
type Inactivity = {
	reason: "disabled" | "generation-type" | "character-filter" | "decorator";
} | {
	reason: "waits-for-recursion";
	cause?: "non-recursable" | "no-key";
} | {
	reason: "delay" | "cooldown";
	messagesLeft: number;
} | {
	reason: "no-keys";
	vectorized: boolean;
} | FilterMiss | {
	reason: "group";
	winner: EntryRef;
	decidedBy?: GroupRule;
} | ({
	reason: "no-match";
} & Hint) | {
	reason: "unreadable-entry";
	entry: EntryRef;
} | {
	reason: "same-uid" | "removed-by-extension" | "unknown";
};
type InactiveEntry = EntryIdentity & Pick<Activation, "keys" | "unfilled"> & Inactivity & {
	inRequest?: true;
};
interface Loss {
	reason: "probability" | "budget" | "same-uid" | "removed-by-extension" | "unknown";
	/** For an entry that the budget dropped, what put its turn so late. */
	cause?: "order" | "later-pass" | "other-book";
	/** With the cause `other-book`, the book that went first. */
	place?: string;
}
interface Activation {
	keys: string[];
	trigger: Trigger;
	ignoresBudget: boolean;
	/** In a prediction, the macros in the entry's own keys or text that could not be filled in. */
	unfilled?: string[];
	/** This is there only if dice decided about the entry: by its Trigger %, or by a roll in its inclusion group. */
	chance?: {
		percent?: number;
		group?: true;
	};
}
interface Absence {
	reason: Loss["reason"] | "empty" | "note-off" | "outlet-unnamed" | "outlet-unused" | "slot-off" | "example-dropped" | "context-full";
	/** Tells apart the ways in which one reason comes about. docs/reports.md lists them. */
	cause?: Loss["cause"] | "prompt-off" | "prompt-trigger" | "prompt-replaced" | "format" | "story-string" | "skipped" | "spaces" | "examples-off" | "no-speaker" | "mandatory" | "pinned" | "edited" | "overlap";
	/** The prompt, field or book that the cause speaks of. */
	place?: string;
	emptiedBy?: LoreEntry["emptiedBy"];
}
type Blocker = "no-keys" | "nobody" | "no-vectors" | "never-rolls" | "blocks-itself" | "not-text" | "decorator" | "scans-nothing" | "waits-in-vain";
type KeyFault = "separator" | "bad-regex" | "bare-regex" | "latin-boundary" | "empty-macro";
type EntryKind = "cannot-fire" | "broken-key" | "common-key" | "ignored-decorator";
type EntryFinding = {
	flaw: Blocker;
} | {
	flaw: "no-place";
	absence: Absence;
} | {
	flaw: KeyFault;
	key: string;
} | {
	flaw: "common-key";
	key: string;
	found: number;
	of: number;
	tokens: number;
} | {
	flaw: "ignored-decorator";
	lines: string[];
};
type Culprit = EntryIdentity & {
	outlet?: string;
	keys: string[];
	flaw?: EntryFinding;
	size?: number;
};
type IgnoredSetting = {
	name: "scan_depth";
	asked: number;
	used: number;
} | {
	name: "recursive_scanning";
	asked: boolean;
};
type Repair = {
	copy: object;
} | "none" | "overwritten";
type Finding = {
	world: string;
	culprits: Culprit[];
} & ({
	kind: EntryKind | "book-stale";
} | {
	kind: "card-format" | "uid-mismatch";
	repair: Repair;
}
/** A card's book has a `repair` if SillyTavern's own import would fail on it. */
 | {
	kind: "book-empty" | "book-not-imported";
	repair?: Repair;
} | {
	kind: "ignored-setting";
	settings: IgnoredSetting[];
} | {
	kind: "constants-fill-budget";
	tokens: number;
	budget: number;
} | {
	kind: "recursion-floods";
	brought: number;
	of: number;
	/** The key that sets it off, unless any message does. */ key?: string;
} | {
	kind: "book-missing";
	link: BookLink;
});
interface ListedFinding {
	kind: Finding["kind"] | "tokenizer-failed";
	world: string;
	uids: (string | number)[];
}
interface BudgetUse {
	/** The tokens that the budget counted. `constant` is the constant entries' part of them. */
	used: number;
	constant: number;
	stoppedAt: (EntryRef & {
		tokens: number;
	}) | null;
}
/** What a reader should know before trusting a prediction. */
export interface Doubts {
	/** The entries that fared otherwise in the last real request than our own scan of it says. */
	disagrees: (EntryIdentity & {
		keys: string[];
	})[];
	/** The regexes that took too long, and were taken not to match. */
	givenUp: string[];
	/** The macros that could not be filled in. */
	unfilled: string[];
	/** The entries that a roll decides about, by their Trigger % or in an inclusion group. */
	chance: (EntryIdentity & {
		keys: string[];
	})[];
	/** In a trial, the members who may answer before the chosen one. */
	earlierSpeakers?: string[];
	/** In a trial, the member who was taken to answer, though SillyTavern may pick another. */
	assumedSpeaker?: string;
}
interface Change {
	settings?: Partial<WorldInfoSettings>;
	entries?: Edit[];
	/** The size of the context, as the user sets it. */
	context?: number;
}
type Edit = Pick<EntryRef, "world" | "uid"> & HostEntry;
type Outlook = Record<"budget" | "constants" | "usual" | "fit", number>;
interface Figures {
	calledFor: Record<"sent" | "dropped", number>;
	byRecursion: Record<"sent" | "dropped", number>;
	/** How many of those drops were for want of a place. The budget caused the rest. */
	noPlace: Record<"calledFor" | "byRecursion", number>;
	/** On how many turns something that was called for was dropped. */
	turnsWithDrops: number;
	/** The tokens of lore in a request: on average, and at the most. */
	tokens: number;
	mostTokens: number;
	/** On some turn more lore was let in than the budget allows, without counting entries that ignore it. */
	overruns: boolean;
}
export interface ReplayOptions {
	/** How many of the last replies. */
	turns?: number;
	/** The changes are made on a copy of the books and settings. */
	changes?: Change;
	signal?: AbortSignal;
	onProgress?: (done: number, total: number) => void;
}
interface ReplayedChat {
	turns: number;
	entries: (EntryRef & {
		name: string;
		activated: number;
		dropped: number;
		tokens: number | null;
		keys: Record<string, number>;
		byRecursion: number;
		unfilled?: string[];
	})[];
	figures: Figures;
	/** The outlook is there only for a chat with no reply. */
	outlook?: Outlook;
	doubts: Doubts;
}
type Outcome = "pending" | "answered" | "failed" | "stopped";
interface Rerouting extends Pick<LoreEntry, "depth" | "role"> {
	/** What changed its role to the user's, after the request had left the page. */
	turnedBy?: "post-processing" | "api";
}
interface CheckedEntry extends LoreEntry, Omit<Absence, "reason"> {
	/** `null` where it can't be shown. */
	sent: boolean | null;
	/** `null` for an entry that was sent. */
	reason: Absence["reason"] | null;
	/** An example of which only some turns were sent. */
	partial?: true;
	wentTo?: Rerouting;
}
type Difference = "added" | "changed" | "removed";
interface Repeats {
	copies: number;
	/** Another `entry` has it too, or a `prompt` or the card does. Or the outlet, or the examples, are read again. */
	cause: "entry" | "prompt" | "outlet" | "examples" | null;
	entry?: EntryRef;
}
interface ReportEntry extends CheckedEntry, Activation {
	repeats?: Repeats;
	/** `null` if SillyTavern's tokenizer failed. */
	tokens: number | null;
	/** This and `moved` compare the entry with the previous request. */
	change: Difference | null;
	moved: boolean;
}
interface RemovedEntry extends LoreEntry {
	keys: string[];
	/** In a group, the member whose book it is in, if that book was not scanned on this turn. */
	member?: string;
}
interface SharedPrefix {
	share: number;
	endsAt: EntryRef | null;
	/** Where the first difference lies, if it is in no entry. `chat-start`: a full context has moved the start of the chat. */
	endsIn?: "prompts" | "chat-start" | "chat";
}
type MessageState = "sent" | "changed" | "cut" | "hidden" | "unknown";
interface MessageRun {
	from: number;
	to: number;
	state: MessageState;
	/** The name of the regex script that changed them, where that can be shown. */
	script?: string;
}
interface ReportBody$1 {
	wrapped: boolean;
	overlapped: boolean;
	/** What became of each message before this request. Reports from before 1.5.0 lack it. */
	messages?: MessageRun[];
	/** The request did not hold the chat's last message. */
	chatLeftOut?: true;
	/** The chat's index of the oldest message that it held, or `null` if that can't be shown. Reports of 1.3.0 lack both of these. */
	oldestMessage?: number | null;
	/** The size of the context in tokens, with the room for the reply. */
	contextSize?: number;
	/** `null` for the first request of a chat. */
	sharedPrefix: SharedPrefix | null;
	books: Book[];
	/** `null` until it has been counted, or if there was no scan. */
	budgetUse: BudgetUse | null;
	entries: ReportEntry[];
	/** Entries that the previous request held and that did not activate this time. */
	removed: RemovedEntry[];
	inactive: InactiveEntry[];
}
interface RequestFacts extends Budget {
	time: string;
	type: string;
	speaker: string;
	/** The place in the chat of the message that it writes, or would come before. */
	message: number;
	outcome: Outcome;
}
type ContextUse = Record<"prompts" | "lore" | "chat" | "reply", number>;
/** Reports from before 1.5.0 lack `contextUse`. */
type Report$1 = RequestFacts & ReportBody$1 & {
	contextUse?: ContextUse;
};
interface Trial extends Budget, Pick<ReportBody$1, "books" | "budgetUse" | "inactive" | "removed"> {
	speaker: string;
	entries: (LoreEntry & Activation & Pick<ReportEntry, "reason" | "cause" | "place" | "wentTo" | "tokens" | "change">)[];
}
interface TrialOptions {
	/** In a group, the name of the member who is to answer. By default, the one whom SillyTavern would pick. */
	speaker?: string;
}
type KeepEntry = (entry: EntryIdentity & {
	constant: boolean;
}) => unknown;
interface SelectOptions {
	/** Scans all the messages that are given, and not only as many as Scan Depth says. */
	wholeChat?: boolean;
}
export interface SelectedLore {
	/** The untagged `worldInfoString` that the kept entries would make. */
	text: string;
	/** Every kept entry, of any position. */
	entries: (LoreEntry & {
		constant: boolean;
	})[];
}
type Trial$1 = Trial & {
	doubts: Doubts;
};
type Finding$1 = ListedFinding;
export type Replay = ReplayedChat;
interface LorebookWrapper$1 {
	readonly version: string;
	/** Whether wrapping is on. The next three switch it, and return the same. */
	isEnabled: () => boolean;
	enable: () => boolean;
	disable: () => boolean;
	toggle: () => boolean;
	wrap: typeof wrap;
	strip: typeof strip;
	parse: typeof parse;
	filter: typeof filter;
	/** Scans `chat`, newest message first, and returns the lore that `keep` accepts. */
	selectLore: (chat: string[], maxContext: number, keep?: KeepEntry, options?: SelectOptions) => Promise<SelectedLore>;
	/** The open chat's requests that are still in memory, newest first. */
	reports: () => Promise<Report$1[]>;
	/** The newest request that is not quiet. */
	lastReport: () => Promise<Report$1 | null>;
	/** The request that wrote the message with this index. */
	reportFor: (index: number | string) => Promise<Report$1 | null>;
	/** Calls `listener` once for each request that has ended. Returns a function that stops that. */
	onReport: (listener: (report: Report$1) => unknown) => () => void;
	tryMessage: (text: string, options?: TrialOptions) => Promise<Trial$1>;
	checkBooks: () => Promise<Finding$1[]>;
	replayChat: (options?: ReplayOptions) => Promise<Replay>;
	/** Opens the inspector. */
	inspect: () => Promise<void>;
}
type Api = LorebookWrapper$1;
declare global {
	/** This is missing until the extension has loaded, so read it as `globalThis.LorebookWrapper` and check it. */
	var LorebookWrapper: Api;
}

export {
	Finding$1 as Finding,
	LorebookWrapper$1 as LorebookWrapper,
	Report$1 as Report,
	Trial$1 as Trial,
};

export {};
