import { t } from '../../tavern/language';
import { countAsScanDoes, messageFrame } from '../../tavern/tokens';
import { Answers } from '../scan/answers';
import type { CountTexts } from '../scan/token-counts';
import { runInWorker } from './regex-worker';

export class TokenizerFailed extends Error {}

const countTexts: CountTexts = async (texts) => {
  const frame = await messageFrame();
  const counts = frame === null ? [] : (await countAsScanDoes(texts)).filter((count) => count !== null);
  if (frame !== null && counts.length === texts.length) return { counts, frame };
  throw new TokenizerFailed(
    t`SillyTavern's tokenizer failed, so the budget can't be worked out. Check the connection to SillyTavern and to the model.`,
  );
};

/** Regexes run in a worker, and tokens are counted by SillyTavern's tokenizer. Neither runs a macro. */
export const newAnswers = (): Answers => new Answers({ runRegexes: runInWorker, countTexts });
