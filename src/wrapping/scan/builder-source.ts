/** The stretch from the end of a pass to the builder's loop, and the start of that loop. */
const BUILDER =
  /WORLDINFO_SCAN_DONE(.*?)\[\.\.\.(\w+)\.values\(\)\]\.sort\(sortFn\)\.forEach\(\(?entry\)?=>\{(.*)/;
/** How the loop must begin for `runScripts` in builder.ts to do exactly what it would. */
const REGEX_CALL = new RegExp(
  [
    /^constregexDepth=entry\.position===world_info_position\.atDepth\?\(entry\.depth\?\?DEFAULT_DEPTH\):null;/,
    /const\w+=getRegexedString\(entry\.content,regex_placement\.WORLD_INFO,/,
    /\{depth:regexDepth,isMarkdown:false,isPrompt:true,?\}\);/,
  ]
    .map(({ source }) => source)
    .join(''),
);

/** Whether the source of `checkWorldInfo` joins its entries in the one way that the hook can follow. */
export function isKnownBuilder(source: string): boolean {
  const code = source.replace(/^\s*\/\/.*$/gm, '').replace(/\s+/g, '');
  const [, between = '', activated = '', loop = ''] = BUILDER.exec(code) ?? [];
  const rest = loop.replace(REGEX_CALL, '');
  // Any other reader of the entries, or of their content, would get a substitute or its tags.
  return rest !== loop && !between.includes(activated) && !rest.includes('entry.content');
}
