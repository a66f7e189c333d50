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

function fromCache(): InstanceType<typeof Script> | undefined {
  try {
    const saved = readFileSync(cacheFile);
    if (!saved.subarray(0, stamp.length).equals(stamp)) return undefined;
    return new Script(source, { filename: bundle, cachedData: saved.subarray(stamp.length) });
  } catch {
    return undefined;
  }
}

function compileAndSave(): InstanceType<typeof Script> {
  if (!statSync(home, { throwIfNoEntry: false })) return new Script(source, { filename: bundle });
  // Every function is compiled now, since a later call needs others than this one does.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: bundle });
  setFlagsFromString('--lazy');
  try {
    const temporary = `${cacheFile}.${process.pid}`;
    writeFileSync(temporary, Buffer.concat([stamp, script.createCachedData()]), { mode: 0o600, flush: true });
    renameSync(temporary, cacheFile);
  } catch {
    // Without a cache the hook is only slower.
  }
  return script;
}

(fromCache() ?? compileAndSave()).runInThisContext()({}, require, bundle, __dirname);
