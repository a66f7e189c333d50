import { describe, expect, it } from 'vitest';
import { previewPlan } from '../rules/preview.ts';

function findingsOf(steps, { inventory = undefined, ...fields } = {}) {
  const draft = { format: 'json', native: true, partial: false, goal: 'A goal', doneWhen: 'It works', ...fields };
  const stepDrafts = steps.map((step) => (typeof step === 'string' ? { title: step } : step));
  const { findings } = previewPlan({ ...draft, steps: stepDrafts }, { text: '', inventory });
  for (const finding of findings) expect(finding.remedy).toBeTruthy();
  return findings;
}
const found = (steps, options) => findingsOf(steps, options).map(({ code, step }) => (step ? `${code}@${step}` : code));

describe('structure', () => {
  it.each([
    ['Create the database schema', []],
    ['[US1] Backend: re-run the import', []],
    ['データベースを作成', []],
    ['Run all tests', []],
    ['Database layer', ['not_verb_object@1']],
    ['Build the backend', ['too_coarse@1']],
    ["Type the letter 'a'", ['too_fine@1']],
    ['Move the rest of the files', ['collective_target@1']],
    ['Put all the objects in the basket', ['collective_target@1']],
    ['Delete the old backups', ['possibly_irreversible@1']],
    ['Publish the package', ['depth_too_low']],
  ])('%s', (title, codes) => {
    expect(found([title])).toEqual(codes);
  });

  it('asks for a goal and a done-when', () => {
    expect(found(['Add a'], { goal: '', doneWhen: '' })).toEqual(['no_goal', 'no_done_when']);
  });

  it('warns of an irreversible flag that holds nothing', () => {
    expect(found(['Add a'], { flags: [{ kind: 'irreversible', text: 'Sending is final' }] })).toEqual([
      'flag_names_no_step',
    ]);
  });

  it('finds a light plan too long', () => {
    expect(found(['Add a', 'Add b', 'Add c', 'Add d'], { depth: 'light' })).toEqual(['depth_too_low']);
  });

  it('says a repeated fault once', () => {
    const findings = findingsOf(Array.from({ length: 50 }, (_, at) => `Module ${at}`));
    expect(findings).toMatchObject([
      { step: '1', message: expect.stringContaining('steps 2, 3, 4, 5, 6, 7 and 43 more') },
    ]);
  });
});

describe('feasibility', () => {
  const capabilities =
    '## Tools\n- psql (no superuser)\n- git, jq; no helm\n- file_search\n| kubectl | ❌ missing |\n- ffmpeg (not installed)\n## Not available\n- terraform\n## Skills\n- pdf-tools';
  const environment = '- Network: no outbound access\n- Sandbox: no restrictions on sudo\n- Binaries: curl';
  const gaps = (tool, title = 'Check the rows') =>
    found([{ title, tool }], { depth: 'deep', inventory: { capabilities, environment } });

  it.each(['psql', '`git` and jq', 'File search', 'helm or git', 'the pdf-tools skill', 'git log (read only)'])(
    '%s is there',
    (tool) => {
      expect(gaps(tool)).toEqual([]);
    },
  );

  it.each(['helm', 'kubectl', 'ffmpeg', 'terraform', 'psql, mailer'])('%s is a gap', (tool) => {
    expect(gaps(tool)).toEqual(['capability_gap@1']);
  });

  it('holds needs against the environment', () => {
    expect(gaps('curl')).toEqual(['environment_gap@1']);
    expect(gaps('git', 'Run sudo make install')).toEqual([]);
  });

  it('never lets a deep plan look checked when it was not', () => {
    const steps = [{ title: 'Add a', tool: 'git' }];
    for (const inventory of [undefined, { capabilities }, { capabilities: ' ', environment }]) {
      expect(found(steps, { depth: 'deep', inventory })).toEqual(['feasibility_unchecked']);
    }
    expect(gaps(null)).toEqual(['feasibility_unchecked']);
    expect(found(steps)).toEqual([]);
  });
});
