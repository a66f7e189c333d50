import { expect, it } from 'vitest';
import { languageNote } from './language.ts';

it.each([
  ['Add the café to the list of `Läden`', null],
  ['Tide client', null],
  ['Die alte Datenbank sichern und löschen', 'does not know'],
  ['Удалить старую базу данных', 'does not know'],
  ['오래된 클러스터 삭제', 'does not know'],
  ['Copiar los datos y revisar el resultado', 'plainest phrases'],
  ['古いデータを移行する', 'plainest phrases'],
])('%s', (title, said) => {
  expect(languageNote([{ title, description: '' }])).toEqual(said && expect.stringContaining(said));
});
