// Names that are longer than release 1 accepts, in a room with one of its pages.

import test from 'node:test'
import { X_WINS, playMoves } from './harness.mjs'
import { startMixedRoom } from './release-1.mjs'

for (const owner of ['old', 'current']) {
  test(`an old page sees a long name cut between characters, when the ${owner} one keeps the room`, async (t) => {
    const room = await startMixedRoom(t)
    const order = owner === 'old' ? [room.openOld, room.openCurrent] : [room.openCurrent, room.openOld]
    const pair = [await order[0](), await order[1]()]
    const [old, current] = owner === 'old' ? pair : pair.toReversed()
    await current.rename('The Mighty Noughts Fan 🇧🇷')
    await old.until({ people: (rows) => rows.some(({ name }) => name === 'The Mighty Noughts Fan') })
    await current.page.getByText('taken on trust').waitFor()

    await playMoves(pair, X_WINS)
    await old.until({ status: /X wins!/ })
    await current.page.reload()
    await old.until({ people: (rows) => rows.length === 2 && !rows.some(({ away }) => away) })
    await current.until({ status: /X wins!/, connection: 'live' })
  })
}
