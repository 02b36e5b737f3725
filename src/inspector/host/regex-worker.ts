import { lazily } from '../../lore/lazily';
import { runJob, type Batch, type Hit, type RunBatches } from '../scan/keys/regex-jobs';

/** In milliseconds: how long one regex may take for all its searches, and how much more for each of them. */
const PATIENCE = 500;
const PER_JOB = 5;

const SOURCE = `const runJob = ${String(runJob)};
onmessage = ({ data }) => {
  postMessage([]);
  for (const { regex, jobs } of data) postMessage(jobs.map((job) => runJob(regex, job)));
};`;

const workerUrl = lazily(() => URL.createObjectURL(new Blob([SOURCE], { type: 'text/javascript' })));

/** Runs users' regexes in a worker. At one that takes too long the worker is ended, and another does the rest. */
export const runInWorker: RunBatches = async (batches) => {
  const results: (Hit[][] | null)[] = [];
  while (results.length < batches.length)
    results.push(...(await runUntilStuck(batches.slice(results.length))));
  return results;
};

function runUntilStuck(batches: Batch[]): Promise<(Hit[][] | null)[]> {
  const worker = new Worker(workerUrl());
  /** The first message only says that the worker has started, which takes long on a busy machine. */
  const messages: (Hit[][] | null)[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  return new Promise((resolve) => {
    const finish = (...last: null[]): void => {
      clearTimeout(timer);
      worker.terminate();
      resolve([...messages.slice(1), ...last]);
    };
    worker.onerror = () => finish(null);
    worker.onmessage = ({ data }: MessageEvent<Hit[][]>) => {
      clearTimeout(timer);
      const next = batches[messages.push(data) - 1];
      // If the page itself was busy, the answer may be waiting behind the first timer. The second lets it through.
      const giveUpSoon = (): unknown => (timer = setTimeout(() => finish(null), 50));
      if (next) timer = setTimeout(giveUpSoon, PATIENCE + PER_JOB * next.jobs.length);
      else finish();
    };
    worker.postMessage(batches);
  });
}
