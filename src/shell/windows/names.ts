// PowerShell's aliases and cmd's built-in commands, as the cmdlets that do the same.
import { type Dialect, known, type Word } from '../core/call.ts';
import { byProgram } from '../core/options.ts';
import { withSlashes } from '../core/paths.ts';

const CMDLETS = byProgram({
  'rm ri del erase rd rmdir': 'remove-item',
  'ls dir gci': 'get-childitem',
  'cat gc type': 'get-content',
  'cd sl chdir push-location': 'set-location',
  'cp copy cpi': 'copy-item',
  'mv move mi ren rename-item': 'move-item',
  'echo write': 'write-output',
  'ni md mkdir': 'new-item',
  iex: 'invoke-expression',
  irm: 'invoke-restmethod',
  iwr: 'invoke-webrequest',
  sls: 'select-string',
  select: 'select-object',
  sort: 'sort-object',
  measure: 'measure-object',
  '? where': 'where-object',
  '% foreach': 'foreach-object',
  ft: 'format-table',
  fl: 'format-list',
  'gl pwd': 'get-location',
});
/** cmd's `/s`, `/q` or `/a:h`, which may be written together. */
const SWITCHES = /^(?:\/{1,2}[a-z](?::\S+)?)+$/i;
const VERB_AND_NOUN = /^[a-z]+-[a-z0-9]+$/;

/** Names and parameters ignore case there, and a cmdlet takes either slash. */
export function normalised([first = known(''), ...rest]: Word[], dialect: Dialect): Word[] {
  const given = first.text.toLowerCase();
  const name = CMDLETS.get(given) ?? given;
  if (!VERB_AND_NOUN.test(name) || name === 'redis-cli' || name === 'docker-compose')
    return [given.includes('.') ? first : { ...first, text: name }, ...rest];
  const args = rest.flatMap((word) => {
    const { text } = word;
    if (dialect === 'cmd' && SWITCHES.test(text)) return text.toLowerCase().includes('/s') ? known('-recurse') : [];
    if (name === 'remove-item' && ['-rf', '-fr'].includes(text)) return known('-recurse');
    if (text.startsWith('-')) return { ...word, text: text.toLowerCase().replace(':$true', '') };
    return name === 'invoke-expression' || name === 'write-output' ? word : { ...word, text: withSlashes(text) };
  });
  return [known(name), ...args];
}
