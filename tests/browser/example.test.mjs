// The library, by way of the game in examples/pig and the ordinary server.

import assert from 'node:assert/strict'
import test from 'node:test'
import { eventually, openPlayer, startServer } from './harness.mjs'

const scores = ({ page }) => page.locator('li').allTextContents()
const textOf = ({ page }, id) => page.locator(id).textContent()
const tap = ({ page }, name) => page.getByRole('button', { name }).click()
const table = async (player) => [(await scores(player)).map((it) => it.replace(' (you)', '')), await textOf(player, '#roll')]
const agree = (players) =>
  eventually(async () => {
    const [first, ...rest] = await Promise.all(players.map(table))
    for (const other of rest) assert.deepEqual(other, first)
  })

async function seat(t, url, name) {
  const player = await openPlayer(t, url, { wait: false })
  await player.page.getByText('(you)').waitFor()
  await player.page.getByLabel('Your name').fill(name)
  await player.page.getByLabel('Your name').blur()
  await player.page.getByText(`${name} (you)`).waitFor()
  return player
}

/** Whoever's turn it is rolls once and holds, until someone has banked something. */
async function bank(players) {
  const before = await scores(players[0])
  while (String(await scores(players[0])) === String(before)) {
    const turns = await Promise.all(players.map((it) => textOf(it, '#status')))
    const mover = players[turns.indexOf('Your turn')]
    await tap(mover, 'Roll')
    const hasPassed = async () => (await textOf(mover, '#status')) !== 'Your turn'
    await eventually(async () => assert.ok((await hasPassed()) || /Rolled [2-6]/.test(await textOf(mover, '#roll'))))
    if (!(await hasPassed())) await tap(mover, 'Hold')
    await eventually(async () => assert.ok(await hasPassed()))
    await eventually(async () => {
      const turns = await Promise.all(players.map((it) => textOf(it, '#status')))
      assert.equal(turns.filter((it) => it === 'Your turn').length, 1)
    })
    await agree(players)
  }
}

test('three people play Pig through a reload, the owner leaving and everyone reloading', async (t) => {
  const server = await startServer(t, ['--dist', process.env.PIG_PAGE])
  const ann = await seat(t, server.url, 'Ann')
  assert.match(await ann.page.locator('meta[name=noughts-stun]').getAttribute('content'), /^stun:/)
  const link = await ann.page.getByRole('link').getAttribute('href')
  const bob = await seat(t, link, '<b>Bob')
  const cy = await seat(t, `${link.replace(/#.*/, (it) => it.toUpperCase())}.`, 'Cy')
  await agree([ann, bob, cy])
  assert.deepEqual(await scores(bob), ['Ann: 0', '<b>Bob (you): 0', 'Cy: 0'])

  await tap(cy, 'Roll')
  await cy.page.getByText('It is not your turn.').waitFor()
  await bank([ann, bob, cy])

  const returns = async (player, expected) => {
    await eventually(async () => assert.notEqual(await textOf(player, '#status'), 'Connecting…'))
    await eventually(async () => assert.deepEqual(await scores(player), expected))
  }
  let shown = await scores(bob)
  await bob.page.reload()
  await returns(bob, shown)
  await agree([ann, bob, cy])

  await ann.page.close()
  await returns(bob, shown.with(0, shown[0].replace('Ann', 'Ann (away)')))
  await returns(cy, await scores(cy))
  await agree([bob, cy])
  await bank([bob, cy])

  shown = await scores(cy)
  await Promise.all([bob, cy].map(({ page }) => page.reload()))
  await returns(cy, shown)
})
