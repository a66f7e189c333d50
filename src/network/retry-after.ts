/** The pause that an answer asks for. `Retry-After` holds either seconds or a date. */
export function retryAfterMs(headers: Pick<Headers, 'get'> | undefined): number | undefined {
  const value = headers?.get('retry-after')?.trim() ?? '';
  const ms = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
