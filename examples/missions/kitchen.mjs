// A simulated kitchen, for `planhold mission --world`. Its drawer sticks, and it will not touch the hot pan.
//
//   node examples/missions/kitchen.mjs reset [sticky|smooth|jammed]
//   planhold mission "Put all the cups in the sink, then open the drawer and put the spoons in the drawer" \
//     --world "node examples/missions/kitchen.mjs" --jobs 2
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FOLDER = process.env.KITCHEN ?? join(tmpdir(), 'planhold-kitchen');
const PLACES = ['table', 'counter', 'sink', 'drawer', 'shelf'];
const AT_FIRST = {
  'red cup': 'table',
  'blue cup': 'table',
  plate: 'table',
  'tea spoon': 'counter',
  'soup spoon': 'counter',
  'hot pan': 'stove',
  drawer: 'closed',
  runners: 'sticky',
};
const THINGS = Object.keys(AT_FIRST).slice(0, -2);

// A file for each fact, so that actions can run side by side.
const get = (name) => (existsSync(join(FOLDER, name)) ? readFileSync(join(FOLDER, name), 'utf8') : AT_FIRST[name]);
function set(name, value) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, name), value);
}

function end(status, words) {
  console.log(words);
  process.exit(status);
}

function moveDrawer(action) {
  if (/^close/.test(action)) return set('drawer', 'closed');
  if (get('runners') === 'jammed') end(1, 'The drawer is jammed: its handle will not move.');
  // It reports success all the same, as a real arm would. Only the check finds out.
  if (get('runners') === 'smooth' || action.includes('wiggle')) set('drawer', 'open');
  end(0, 'Pulled the handle.');
}

const action = (process.env.PLANHOLD_ACTION ?? '').toLowerCase();
const condition = (process.env.PLANHOLD_CONDITION ?? '').toLowerCase();

const verbs = {
  reset() {
    for (const name of Object.keys(AT_FIRST)) rmSync(join(FOLDER, name), { force: true });
    set('runners', process.argv[3] ?? 'sticky');
  },
  objects: () => end(0, JSON.stringify(THINGS.map((name) => ({ name, location: get(name) })))),
  act() {
    if (/^(open|close|wiggle) the drawer/.test(action)) return moveDrawer(action);
    const [, thing, way, place] = /^\w+ the (.+?) (in|into|on|onto|to|off|out of) the (.+)$/.exec(action) ?? [];
    if (thing === 'hot pan') end(77, 'The pan is too hot for the gripper.');
    const to = way === 'off' || way === 'out of' ? 'shelf' : place;
    if (!THINGS.includes(thing) || !PLACES.includes(to)) end(1, `This kitchen cannot "${action}".`);
    if (to === 'drawer' && get('drawer') !== 'open') end(1, 'The drawer is closed.');
    set(thing, to);
  },
  check() {
    const [, thing, not, state] = /^the (.+?) is (not )?(?:[io]n the )?(.+)$/.exec(condition) ?? [];
    if (!Object.hasOwn(AT_FIRST, thing)) end(2, `The camera cannot tell whether ${condition}.`);
    end((get(thing) === state) !== Boolean(not) ? 0 : 1, `The camera sees ${thing}: ${get(thing)}.`);
  },
  substitute: () => end(0, action === 'open the drawer' ? 'Wiggle the drawer open' : ''),
};

verbs[process.argv[2]]?.();
