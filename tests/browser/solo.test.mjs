// Something to do alone.

import assert from 'node:assert/strict'
import test from 'node:test'
import { O_WINS, eventually, openPlayer, openPlayers, startServer } from './harness.mjs'
import { ON_RELAY } from './probes.mjs'

/** Takes the first free cell on each turn, and returns the last screen. */
async function playCarelessly(player) {
  for (;;) {
    const screen = await player.until({ status: /your move|wins!|Draw/ })
    if (!screen.status.includes('your move')) return screen
    await player.cell(screen.board.indexOf('.')).click()
  }
}

test('the computer and two people on one screen play with no server', async (t) => {
  const server = await startServer(t)
  const player = await openPlayer(t, server.url)
  await server.kill()

  await player.press('Unbeatable')
  assert.equal((await playCarelessly(player)).status, 'O wins!')
  await player.press('Play again?')
  await player.until({ seat: 'O', status: "O's turn: your move", seconds: null })

  for (const level of ['Easy', 'Medium']) {
    await player.press(level)
    await player.cell(4).click()
    await player.until({ board: /^(?=.*O)....X....$/, status: /your move/ })
  }

  await player.press('Or two people on one screen')
  for (const cell of O_WINS) await player.cell(cell).click()
  await player.until({ board: 'XXO.O.O.X', status: 'O wins!' })
  await player.press('Back')
  await player.until({ board: '.........', status: /Waiting/ })
})

test('when a friend arrives you are told, and one tap takes you to the real game', async (t) => {
  const room = (await startServer(t)).room()
  const host = await openPlayer(t, room)
  await host.press('Unbeatable')
  await host.cell(0).click()

  const friend = await openPlayer(t, room)
  await friend.rename('Visitor')
  await host.until({ board: 'X...O....', note: /^Visitor is here/ })
  await friend.until({ board: '.........' })

  await host.press('Join them')
  await host.play(8)
  await friend.until({ board: '........X' })
})

test('a friend who is out of reach is not said to be here', async (t) => {
  const server = await startServer(t)
  const [host] = await openPlayers(t, server.room(), 2, ON_RELAY)
  await host.until({ status: /X's turn/ })
  await server.kill()
  await host.press('Easy')
  await host.until({ link: 'offline', note: 'You are X, and the level is Easy.' })
})

test('a solo game and its score outlive a second tap, a reload, Back and another level', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url)
  const mode = 'Or two people on one screen'
  await player.press(mode)
  await player.rename('Gran', 'Second player')
  for (const cell of O_WINS) await player.cell(cell).click()
  await player.until({ headline: 'Gran won' })
  await player.press('Play again?')
  await player.cell(4).click()

  const assertKept = async () => {
    await player.until({ phase: 'solo', board: '....X....', headline: "Player 1's turn" })
    assert.equal(await player.page.locator('.tally b').textContent(), '0–1')
  }
  await player.press(mode)
  await assertKept()
  await player.page.reload()
  await assertKept()
  await player.page.goBack()
  await player.until({ phase: 'invite' })
  await player.page.goForward()
  await assertKept()
  await player.press('Easy')
  await player.until({ board: '.........' })
  await player.press(mode)
  await assertKept()
})

test('the computer still answers after a reload in its turn', async (t) => {
  const player = await openPlayer(t, (await startServer(t)).url)
  await player.press('Unbeatable')
  await player.cell(0).evaluate((cell) => (cell.click(), location.reload()))
  await eventually(() => player.until({ phase: 'solo', board: 'X...O....' }))
})

test('a friend is told that you are playing the computer, and no clock runs until you join', async (t) => {
  const room = (await startServer(t)).room()
  const host = await openPlayer(t, room)
  await host.rename('Ann')
  await host.press('Easy')
  const friend = await openPlayer(t, room)
  await friend.until({ headline: 'Waiting for Ann', note: /^Ann is at another board/, clock: 'paused' })

  await host.press('Join them')
  await host.play(4)
  await friend.play(0)
  await host.until({ headline: 'Your turn', clock: 'running' })
})
