// What an agent starts on every tool call. Compiling the hook takes longer than running it, so V8's compiled code is
// kept in the Planhold folder. Node 22.8 can do this itself, but Node 20 cannot.
const { readFileSync, renameSync, statSync, writeFileSync } = process.getBuiltinModule('node:fs');
const { Script } = process.getBuiltinModule('node:vm');

const bundle = `${__dirname}/hook-main.cjs`;
const home = process.env.PLANHOLD_HOME || `${process.getBuiltinModule('node:os').homedir()}/.planhold`;
const cacheFile = `${home}/hook-${process.version}.cache`;
// V8 checks only the length of the source, so the cache begins with what tells one build from another.
const stamp = Buffer.from(`${bundle} ${statSync(bundle).ctimeMs}`.padEnd(1024));
const source = `(function (exports, require, __filename, __dirname) {${readFileSync(bundle, 'utf8')}\n})`;

/** V8 saves only the functions that have run, so each of the first few calls adds its own. */
const SAVES = 8;

function readCache(): { saves: number; cachedData?: Buffer } {
  try {
    const saved = readFileSync(cacheFile);
    if (!saved.subarray(0, stamp.length).equals(stamp)) return { saves: 0 };
    return { saves: saved.readUInt8(stamp.length), cachedData: saved.subarray(stamp.length + 8) };
  } catch {
    return { saves: 0 };
  }
}

const { saves, cachedData } = readCache();
const script = new Script(source, { filename: bundle, cachedData });
if (saves < SAVES)
  process.once('exit', () => {
    const temporary = `${cacheFile}.${process.pid}`;
    const cache = Buffer.concat([stamp, Buffer.alloc(8, saves + 1), script.createCachedData()]);
    try {
      writeFileSync(temporary, cache, { mode: 0o600, flush: true });
      renameSync(temporary, cacheFile);
    } catch {
      // Without a cache the hook is only slower.
    }
  });
script.runInThisContext()({}, require, bundle, __dirname);
