// Detects a message that only asks "shall I proceed?". Any other content means no match, as the user may need it.
const LEAD = '(?:(?:ok(?:ay)?|alright|great|so|now|done|ready)[,.!]? )*';
const ASK =
  '(?:shall i|should i|may i|can i|(?:do you )?want me to|would you like me to|(?:is it )?ok(?:ay)? to|ready to) ';
const GO = '(?:proceed|continue|go ahead|go on|carry on|keep going|start|begin|get started)';
const WITH = '(?: (?:with|to) (?:the plan|this plan|the next step|the rest))?(?: now)?';
const ENGLISH = new RegExp(`^${LEAD}(?:${ASK})?${GO}${WITH} ?\\?$`);

const CHINESE_GO = '(?:继续|繼續|开始|開始)(?:执行|執行|进行|進行)?(?:下一步|计划|計劃)?';
const CHINESE = new RegExp(
  `^(?:好的?[,。!]?)?(?:请问|請問)?[我你您]?(?:现在|現在)?(?:(?:是否(?:需要|要)?|要不要)我?${CHINESE_GO}[吗嗎呢]?\\??|(?:需要|可以|要)?我?${CHINESE_GO}(?:了?[吗嗎]\\??|\\?))$`,
);

export function onlyAsksToProceed(message: string): boolean {
  if (message.length > 200) return false;
  const text = message.normalize('NFKC').replace(/[*_]/g, '').replace(/\s+/g, ' ').trim().toLowerCase();
  return ENGLISH.test(text) || CHINESE.test(text.replaceAll(' ', ''));
}
