// `npm run bench`, or `npm run bench -- proxy` for one part.
import os from 'node:os';

const PARTS = ['proxy', 'scan', 'report', 'saving', 'replay', 'popup'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (chosen.some((part) => !PARTS.includes(part))) {
  console.error(`The parts are: ${PARTS.join(', ')}.`);
  process.exit(2);
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}\n`);
for (const part of chosen) await import(`./${part}.js`);
