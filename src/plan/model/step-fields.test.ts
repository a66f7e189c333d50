import { expect, test } from 'vitest';
import { fingerprintOf } from './confirmation.ts';
import { EMPTY_CONTENT } from './content.ts';
import { diffContent } from './diff.ts';
import { ALL_STEP_FIELDS, blankStep, STEP_FIELDS, STEP_TEXT_FIELDS } from './step-fields.ts';

const run: any = { status: 'pending', attempts: 0, failures: 0, action: 'dropdb shop' };
const blank = blankStep('uid-1');

function withAnother(field) {
  const value = STEP_FIELDS[field].blank;
  const other = Array.isArray(value)
    ? ['x']
    : typeof value === 'boolean'
      ? true
      : field === 'marks'
        ? { declared: true }
        : 'x';
  return { ...blank, [field]: other };
}

test.each(ALL_STEP_FIELDS)('the fingerprint and the diff treat %s as the table says', (field) => {
  const changed = withAnother(field);
  const movesFingerprint = fingerprintOf({ content: changed, run }) !== fingerprintOf({ content: blank, run });
  expect(movesFingerprint).toBe(STEP_FIELDS[field].fingerprinted !== false);
  const diff = diffContent({ ...EMPTY_CONTENT, steps: [blank] }, { ...EMPTY_CONTENT, steps: [changed] });
  expect(diff.changed.flatMap(({ fields }) => fields)).toEqual(STEP_FIELDS[field].compared ? [field] : []);
});

test('every text that a reviewer reads is fingerprinted', () => {
  for (const field of STEP_TEXT_FIELDS) {
    expect(STEP_FIELDS[field].fingerprinted).not.toBe(false);
  }
});

test('a step that format version 1 stored keeps the fingerprint that it had there', () => {
  const stored = {
    title: 'Drop the table',
    description: 'Run it',
    tool: 'psql',
    risk: 'high',
    doneWhen: 'It is gone',
    waitsFor: 'a backup',
    irreversible: true,
    dependsOn: ['uid-9', 'uid-1'],
  };
  expect(fingerprintOf({ content: { ...blankStep('uid-2'), ...stored }, run })).toBe(
    '8c048df9c6351056a6cb4848a421cf36ee483f0b7e7c9b12412c063b65a27ec7',
  );
});
