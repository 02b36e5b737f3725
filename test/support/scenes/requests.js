// Records of requests, written by hand, for tests of what became of the chat's messages.
import { scanRecord } from './records.js';

/**
 * Each of `messages` is its text, or a recorded message's fields. `prompt` is what SillyTavern built, and `request` is
 * that prompt as other extensions left it.
 */
export function requestRecord({
  messages,
  prompt,
  request = prompt,
  otherTexts = [],
  scripts = [],
  setup,
  scan,
}) {
  const recorded = messages.map((message, at) => {
    const { stored = message, ...more } = typeof message === 'string' ? {} : message;
    return { stored, given: more.isHidden ? undefined : stored, depth: messages.length - 1 - at, ...more };
  });
  const record = scanRecord({ entries: [], replyRoom: 96, share: { context: 1 }, ...scan });
  return {
    scan: record,
    setup: {
      speakers: ['Ann', 'Bo'],
      messages: recorded.flatMap(({ given }) => given ?? []),
      otherTexts,
      boilerplate: ['[Start a new Chat]', '[Continue your last message]'],
      slotsOff: {},
      slotsInChat: {},
      ...setup,
    },
    chat: {
      messages: recorded,
      added: [],
      scripts,
      readPattern: record.readRegex,
      hashOf: ({ length }) => length,
    },
    draft: prompt,
    request: request.map((text) => ({ role: 'user', text })),
    storedInChat: [],
    otherScans: [],
  };
}
