import { RecordsClient } from '../../../client/index.ts';
import { callServer } from '../../session/session.ts';

export function callRecords<Answer>(call: (client: RecordsClient) => Promise<Answer>): Promise<Answer> {
  return callServer((client) => call(new RecordsClient(client)));
}
