// `fetch` for outside services. Node's own ignores HTTPS_PROXY, and gives up on any answer after 300 seconds.
import { type Dispatcher, EnvHttpProxyAgent, ProxyAgent, fetch as undiciFetch } from 'undici';

const LOOPBACK = 'localhost,127.0.0.1,[::1]';
/** Each caller sets its own time limit. Many proxies tunnel only to port 443, so plain HTTP is forwarded instead. */
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, proxyTunnel: false };

const dispatchers = new Map<string | undefined, Dispatcher>();

function newDispatcher(proxy: string | undefined): Dispatcher {
  if (proxy) return new ProxyAgent({ ...OPTIONS, uri: proxy });
  const exempt = process.env.no_proxy ?? process.env.NO_PROXY ?? '';
  return new EnvHttpProxyAgent({ ...OPTIONS, noProxy: exempt === '*' ? exempt : `${LOOPBACK},${exempt}` });
}

/** Goes through `proxy`, else through the one that the environment names. */
export async function outsideFetch(
  url: string | URL | Request,
  { proxy, ...request }: RequestInit & { proxy?: string } = {},
): Promise<Response> {
  const dispatcher = dispatchers.get(proxy) ?? newDispatcher(proxy);
  dispatchers.set(proxy, dispatcher);
  // Node's types and the library's describe the same classes.
  return (undiciFetch as typeof fetch)(url, { ...request, dispatcher } as RequestInit);
}
