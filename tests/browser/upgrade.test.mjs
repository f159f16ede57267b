// Browsers that played on the real release 2 meet the current build.

import assert from 'node:assert/strict'
import test from 'node:test'
import { eventually, openPlayer, playMoves } from './harness.mjs'
import { assertHasMatch, startMatch } from './match.mjs'
import { allScore, close, reopen } from './people.mjs'
import { isUpToDate, startOldServer, upgrade } from './release-2.mjs'
import { storedBy } from './stored.mjs'

const ONE_EACH = { Ann: '1-0-1', Bob: '1-0-1' }

test('a game goes on after the server is swapped, whichever page has reloaded', async (t) => {
  const server = await startOldServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  await upgrade(server)
  await ann.page.reload()
  await assertHasMatch(ann)
  assert.deepEqual([await isUpToDate(ann, server), await isUpToDate(bob, server)], [true, false])
  await playMoves([bob, ann], [3, 1, 5])
  await allScore([ann, bob], ONE_EACH)

  // Alone, so that all he shows comes from what his old page stored.
  await close(ann, bob)
  const back = await reopen(t, link, bob)
  assert.ok(await isUpToDate(back, server))
  await allScore([back], ONE_EACH)
})

test('an old tab that goes on playing and storing takes nothing from the new build, and loses nothing', async (t) => {
  const server = await startOldServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  await upgrade(server)
  const home = await reopen(t, server.url, ann)
  await home.page.locator('a[data-recent]').waitFor()
  await eventually(async () => assert.equal(Object.keys((await storedBy(home.page)).archive).length, 1))
  await playMoves([bob, ann], [3, 1, 5])
  await allScore([ann, bob], ONE_EACH)
  await close(ann, bob)
  await home.page.locator('a[data-recent]').click()
  assert.equal(home.page.url(), link)
  await allScore([home], ONE_EACH)
})

test('a solo game that an old tab holds is kept from the reload on', async (t) => {
  const server = await startOldServer(t)
  const player = await openPlayer(t, server.url)
  await player.press('Unbeatable')
  await player.cell(0).click()
  await player.until({ board: 'X...O....' })
  await upgrade(server)
  await player.page.reload()
  await player.until({ phase: 'solo', board: 'X...O....' })
  await close(player)
  const later = await reopen(t, server.url, player)
  await later.press('Unbeatable')
  await later.until({ board: 'X...O....' })
})
