// Runs tests that mostly wait on real time side by side. Each starts when the one before it first
// idles or ends, since browsers that all start at once would starve each other into timeouts.
//
//   overlapping('coming back', (test) => {
//     test('after a minute', async (t, idle) => { await idle(60_000) })
//   })

import { describe, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'

export function overlapping(title, define) {
  let previous = Promise.resolve()
  const add = (name, body) =>
    test(name, async (t) => {
      let startNext
      const turn = previous
      previous = new Promise((resolve) => (startNext = resolve))
      await turn
      const idle = (ms = 0) => {
        startNext()
        return sleep(ms)
      }
      await body(t, idle).finally(startNext)
    })
  describe(title, { concurrency: true }, () => define(add))
}
