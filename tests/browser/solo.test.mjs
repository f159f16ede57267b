// Something to do alone.

import assert from 'node:assert/strict'
import test from 'node:test'
import { O_WINS, openPlayer, openPlayers, startServer } from './harness.mjs'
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
  await host.until({ note: /You'll be told/ })
})
