#!/bin/sh
# sh curl.sh, with PLANHOLD_URL and PLANHOLD_TOKEN set. A hold is a 409, so --fail ends the script before the work.
# Each start waits 55 seconds. For a longer wait, use "planhold run".
set -eu
api() {
  path=$1
  shift
  curl --fail --silent --show-error -H "Authorization: Bearer $PLANHOLD_TOKEN" "$PLANHOLD_URL/api/v1$path" "$@"
}

answer=$(api /plans --data-binary "@$(dirname "$0")/plan.md")
plan=$(printf %s "$answer" | cut -d '"' -f 4)
echo "Review it at $PLANHOLD_URL/plans/$plan"

api "/plans/$plan/steps/1/start?wait=55" -d '{}' -o /dev/null
echo Rendered
api "/plans/$plan/steps/1/complete" -d '{}' -o /dev/null

api "/plans/$plan/steps/2/start?wait=55" -d '{"action": "send to all subscribers"}' -o /dev/null
echo Sent
api "/plans/$plan/steps/2/complete" -d '{}' -o /dev/null
