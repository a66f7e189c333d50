// A file job in a temporary folder, for `planhold mission --world`. Its last step cannot be undone.
//
//   node examples/missions/files.mjs reset
//   planhold mission "Compress all the logs, then delete the originals folder" --world "node examples/missions/files.mjs"
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

const FOLDER = process.env.FILE_JOB ?? join(tmpdir(), 'planhold-file-job');
const [ORIGINALS, ARCHIVE] = [join(FOLDER, 'originals'), join(FOLDER, 'archive')];

function end(status, words) {
  console.log(words);
  process.exit(status);
}

const originals = () => (existsSync(ORIGINALS) ? readdirSync(ORIGINALS) : []);
const copyOf = (name) => join(ARCHIVE, `${name}.gz`);
const isArchived = (name) =>
  existsSync(copyOf(name)) && gunzipSync(readFileSync(copyOf(name))).equals(readFileSync(join(ORIGINALS, name)));

/** The subtask comes as JSON on standard input. Only a name that the folder lists is used as a path. */
function subtask() {
  const { action, condition, object } = JSON.parse(readFileSync(0, 'utf8'));
  return { action, condition, file: originals().find((name) => name === object) };
}

const verbs = {
  reset() {
    for (const folder of [ORIGINALS, ARCHIVE]) {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
    }
    for (const name of ['api.log', 'mail.log', 'night run; $(date).log']) {
      writeFileSync(join(ORIGINALS, name), `A line of ${name}\n`.repeat(500));
    }
    end(0, FOLDER);
  },
  objects: () => end(0, originals().join('\n')),
  act() {
    const { action, file } = subtask();
    if (file && action.startsWith('Compress ')) {
      return writeFileSync(copyOf(file), gzipSync(readFileSync(join(ORIGINALS, file))));
    }
    if (action !== 'Delete the originals folder') end(1, `This job cannot "${action}".`);
    const unsaved = originals().find((name) => !isArchived(name));
    if (unsaved) end(77, `${unsaved} has no copy in the archive.`);
    rmSync(ORIGINALS, { recursive: true, force: true });
  },
  check() {
    const { condition, file } = subtask();
    if (file)
      end(...(isArchived(file) ? [0, `${file}.gz unpacks to the same bytes.`] : [1, `${file} has no true copy.`]));
    if (condition !== 'the originals folder is deleted') end(2, `This job cannot tell whether ${condition}.`);
    end(...(existsSync(ORIGINALS) ? [1, 'The folder is still there.'] : [0, 'The folder is gone.']));
  },
};

verbs[process.argv[2]]?.();
