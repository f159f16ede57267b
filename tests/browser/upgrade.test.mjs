// Browsers that played on the real release 2 meet the current build.

import assert from 'node:assert/strict'
import test from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { eventually, openPlayer, playMoves } from './harness.mjs'
import { ANN_LEADS, UNDER_WAY, startMatch } from './match.mjs'
import { LONG_GONE_MS, allScore, allSee, assertNotOffered, close, reopen } from './people.mjs'
import { isUpToDate, startOldServer, upgrade } from './release-2.mjs'
import { storedBy } from './stored.mjs'

const ONE_EACH = { Ann: '1-0-1', Bob: '1-0-1' }

for (const first of ['ann', 'bob']) {
  test(`an old page is told to reload, nobody loses by it, and the game goes on, with ${first} first`, async (t) => {
    const server = await startOldServer(t)
    const { link, ...pair } = await startMatch(t, server)
    const { ann, bob } = pair
    const [early, late] = first === 'ann' ? [ann, bob] : [bob, ann]
    await upgrade(server)
    await early.page.reload()
    await late.page.getByText("There's a newer version. Reload to get it; you keep your place.").first().waitFor()
    assert.deepEqual([await isUpToDate(early, server), await isUpToDate(late, server)], [true, false])
    await early.until({ board: UNDER_WAY, note: /No clock is running/ })
    await sleep(LONG_GONE_MS)
    for (const player of [early, late]) await assertNotOffered(player, 'Claim the win')
    await allScore([ann, bob], ANN_LEADS)

    await late.page.reload()
    await allSee([ann, bob], { people: (people) => people.length === 2 && people.every(({ away }) => !away) })
    await playMoves([bob, ann], [3, 1, 5])
    await allScore([ann, bob], ONE_EACH)
    await close(ann, bob)
    await allScore([await reopen(t, link, late)], ONE_EACH)
  })
}

test('a device link of release 2 says that it is no longer valid, and takes no seat', async (t) => {
  const server = await startOldServer(t)
  const { ann, bob } = await startMatch(t, server)
  await ann.press('Use another device')
  const link = await ann.field('Your private link').inputValue()
  await upgrade(server)
  for (const { page } of [ann, bob]) await page.reload()
  const laptop = await openPlayer(t, link, { wait: false })
  await laptop.until({ headline: 'This link is no longer valid', note: /tap Use another device/ })
  await playMoves([bob, ann], [3, 1, 5])
  await allScore([ann, bob], ONE_EACH)
})

test('an old tab that goes on playing and storing takes nothing from the new build, and loses nothing', async (t) => {
  const server = await startOldServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  // The new server turns them away, so this is their only path.
  await allSee([ann, bob], { link: 'direct' })
  await upgrade(server)
  const home = await reopen(t, server.url, ann)
  const room = await home.rooms()
  await room.waitFor()
  await eventually(async () => assert.equal(Object.keys((await storedBy(home.page)).archive).length, 1))
  await playMoves([bob, ann], [3, 1, 5])
  await allScore([ann, bob], ONE_EACH)
  await close(ann, bob)
  await room.click()
  await home.page.waitForURL(link)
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
