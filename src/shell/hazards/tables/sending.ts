// Messages and money.
import type { Family } from '../../core/rule.ts';

export const SENDING: Family = {
  kind: 'sending',
  rules: [
    {
      rule: 'send-message',
      effect: 'It sends a message, which cannot be recalled.',
      match: [
        'sendmail|swaks|msmtp|ssmtp|sendemail|send-mailmessage !--version|-bp|*localhost*|*127.0.0.1*',
        'mail|mailx|mutt|neomutt|s-nail ?*@*|*$*',
        'git send-email',
        'aws ses|sesv2|pinpoint send-*',
        'aws sns publish',
        'twilio *messages:create|*calls:create|email:send',
        'resend emails|broadcasts send',
        'himalaya|gog|gws ... send',
        'osascript ?*tell*application*"messages"*send*|*tell*application*"mail"*send*',
      ],
      held: 'mail -s Hello all@example.com < note.txt',
      passes: 'aws ses get-send-quota',
    },
    {
      rule: 'move-money',
      effect: 'It moves money, or ends what a customer pays for.',
      match: [
        'stripe charges|payouts|refunds|transfers|payment_intents create|confirm|capture',
        'stripe subscriptions|invoices cancel|pay|void_invoice|send_invoice',
        'stripe post ?*/refunds|*/charges|*/payouts|*/transfers',
        'cast send !*localhost*|*127.0.0.1*',
        'forge script --broadcast !*localhost*|*127.0.0.1*',
        'solana|spl-token transfer',
        'bitcoin-cli send* !-regtest',
        'aws * purchase-*|register-domain',
      ],
      held: 'stripe refunds create --charge ch_1',
      passes: 'stripe refunds list',
    },
  ],
};
