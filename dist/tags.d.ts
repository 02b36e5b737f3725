export interface Entry {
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
export interface Problem {
	/** `unclosed-tag`: an opening tag with no partner. */
	kind: string;
	offset: number;
}
export interface Parsed {
	entries: Entry[];
	problems: Problem[];
}
/** Reads each pair, in the order of the opening tags. It never throws. */
export declare function parse(text: string): Parsed;
/** Removes each pair that `keep` rejects, with the newline that joined it to its neighbour. */
export declare function filter(text: string, keep: (entry: Entry) => boolean): string;
/** Removes our tags, and gives back the text that was wrapped. */
export declare function strip(text: string): string;
export interface Attributes {
	/** The entry's title. Missing, null or empty gives "Unnamed Entry". */
	name?: unknown;
	uid: string | number;
	/** Written after `uid`, in order, unless null or undefined. Keys are made of `a-z` and `_`. */
	[more: string]: unknown;
}
/** Puts `content` in a pair of tags. Whitespace at its edges stays outside, and blank content gets none. */
export declare function wrap(content: string, attributes: Attributes): string;

export {};
