import { Answers } from '../scan/answers';
import { runInWorker } from './regex-worker';

export const newAnswers = (): Answers => new Answers({ runRegexes: runInWorker });
