// The request that an HTTP client on the command line would make.
import { type Call, joined, type Word } from '../core/call.ts';
import { hasOption, operandsOf, optionValues } from '../core/options.ts';

export interface Request {
  method: string;
  url: string;
  body: string;
}

const CURL_BODY = '-d --data --data-raw --data-binary --data-urlencode --json -F --form -T --upload-file';
const CURL_VALUED = `${CURL_BODY} -X --request -H --header -u --user -o --output -w --write-out -m --max-time --connect-timeout -A -b -c -e -x --retry --cacert --cert --key`;
const API_FIELDS = '-f -F --field --raw-field --input';
const METHOD = /^(?:get|head|post|put|patch|delete)$/i;

function request(method: Word | undefined, url: string | undefined, body: Word[], { input }: Call): Request {
  const sent = body.length > 0 && input?.text ? [...body, input.text] : body;
  return {
    method: method?.text.toUpperCase() ?? (body.length > 0 ? 'POST' : 'GET'),
    url: url ?? '',
    body: joined(sent, '\n').text,
  };
}

export function requestOf(call: Call): Request | undefined {
  const { program, words, args } = call;
  const last = (names: string): Word | undefined => optionValues(words, names).at(-1);
  switch (program) {
    case 'curl': {
      const urls = [...optionValues(words, '--url'), ...operandsOf(words, CURL_VALUED)];
      const url = urls.find(({ text }) => text.includes('://')) ?? urls[0];
      const made = request(last('-X --request'), url?.text, optionValues(words, CURL_BODY), call);
      return made.method === 'POST' && hasOption(args, '-G --get') && !last('-X --request')
        ? { ...made, method: 'GET' }
        : made;
    }
    case 'wget':
      return request(
        last('--method'),
        operandsOf(words, '-O --method --header').at(-1)?.text,
        optionValues(words, '--post-data --post-file --body-data'),
        call,
      );
    case 'http':
    case 'https':
    case 'xh': {
      const operands = operandsOf(words, '-a --auth -A');
      const method = METHOD.test(operands[0]?.text ?? '') ? operands.shift() : undefined;
      return request(
        method,
        operands[0]?.text,
        operands.slice(1).filter(({ text }) => text.includes('=')),
        call,
      );
    }
    case 'invoke-restmethod':
    case 'invoke-webrequest':
      return request(
        last('-method'),
        (last('-uri') ?? operandsOf(words, '-method -headers -body')[0])?.text,
        optionValues(words, '-body'),
        call,
      );
    case 'az':
      return args[0] === 'rest'
        ? request(last('-m --method'), last('-u --url --uri')?.text, optionValues(words, '-b --body'), call)
        : undefined;
    case 'gh':
    case 'glab': {
      const [verb, path] = operandsOf(words, `${API_FIELDS} -X --method -H --header -q --jq -t --hostname`);
      return verb?.text === 'api'
        ? request(last('-X --method'), `${program}/${path?.text}`, optionValues(words, API_FIELDS), call)
        : undefined;
    }
    default:
      return undefined;
  }
}
