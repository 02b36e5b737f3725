import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { remove, ROOT, temporaryFolder } from '../../scripts/sandbox/folders.js';
import { listen } from '../../scripts/sandbox/processes.js';

/** Commits the working tree to a new repository, and serves that for cloning, on loopback. */
export async function serveWorkingTree(name) {
  const folder = temporaryFolder();
  const git = (args, options) => execFileSync('git', args, { cwd: folder, maxBuffer: Infinity, ...options });

  const files = git(['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const file of files.toString().split('\0')) {
    if (file && fs.existsSync(path.join(ROOT, file)))
      fs.cpSync(path.join(ROOT, file), path.join(folder, file));
  }
  git(['init', '--quiet', '--initial-branch=main']);
  git(['add', '--all']);
  const identity = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  git([...identity.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '--message=Test']);

  // The two calls of git's "smart" HTTP protocol, which a shallow clone needs.
  const server = http.createServer(async (request, response) => {
    const input = await buffer(request);
    const advertising = request.method === 'GET';
    response.setHeader(
      'content-type',
      `application/x-git-upload-pack-${advertising ? 'advertisement' : 'result'}`,
    );
    if (advertising) response.write('001e# service=git-upload-pack\n0000');
    response.end(
      git(['upload-pack', '--stateless-rpc', ...(advertising ? ['--advertise-refs'] : []), '.'], { input }),
    );
  });
  const { url, stop } = await listen(server);
  return { url: `${url}/${name}.git`, stop: () => stop().then(() => remove(folder)) };
}
