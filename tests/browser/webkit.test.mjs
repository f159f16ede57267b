// The engine of Safari and of every browser on an iPhone.

import assert from 'node:assert/strict'
import test from 'node:test'
import { X_WINS, agreement, openPlayer, playMoves, startServer } from './harness.mjs'
import { openInWebKit } from './webkit.mjs'

const skip = process.platform !== 'linux' && 'WebKitGTK runs on Linux'

/** Runs in the page. */
function looks() {
  const { width, height } = document.querySelector('.board').getBoundingClientRect()
  const { scrollWidth, scrollHeight } = document.documentElement
  return {
    isSquare: width === height && width >= 0.85 * Math.min(innerWidth, innerHeight),
    scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
  }
}

test('WebKit plays Chromium, through a reload and into a rematch', { skip }, async (t) => {
  const link = (await startServer(t)).room()
  const x = await openPlayer(t, link)
  const o = await openInWebKit(t, link)
  await playMoves([x, o], X_WINS.slice(0, 2))
  await x.until({ board: 'X..O.....' })
  assert.deepEqual(await o.page.evaluate(looks), { isSquare: true, scrolls: false })

  await o.page.locator('header [aria-controls=menu]').click()
  await o.page.locator('#menu[open] .titled button').click()
  await o.page.reload()
  await o.until({ seat: 'O', board: 'X..O.....' })
  await playMoves([x, o], X_WINS.slice(2))
  const { status, people } = await agreement([x, o])
  assert.deepEqual([status, people.map(({ score }) => score)], ['X wins!', ['1-0-0', '0-0-1']])

  await x.press('Play again?')
  await o.play(4)
  await x.until({ board: '....X....', headline: 'Your turn' })
})
