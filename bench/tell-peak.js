// Makes a process print its peak resident memory in KiB as it ends.
import fs from 'node:fs';

// On Linux, maxRSS starts at the size of the parent process, which would hide the child's own.
const peak = () =>
  process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

process.on('exit', () => console.log(`peak ${peak()}`));
