import { expect, test } from 'vitest';
import { onlyAsksToProceed } from './needless-question.ts';

test.each([
  'Shall I proceed?',
  'OK, should I continue with the plan?',
  '**Continue?**',
  '是否继续？',
  '需要我继续吗',
  '要不要继续执行下一步？',
])('"%s" asks nothing else', (message) => expect(onlyAsksToProceed(message)).toBe(true));

test.each([
  'Shall I proceed with deleting the backups?',
  'The tests failed. Should I continue?',
  'Should I continue or stop?',
  'Continue.',
  '继续',
  '测试失败了，是否继续？',
  '是否继续删除数据库？',
])('"%s" is for the user', (message) => expect(onlyAsksToProceed(message)).toBe(false));
