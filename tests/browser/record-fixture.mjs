// Plays in real browsers, and writes all that they stored to the file named by FIXTURE. Run it once
// against each release that changes a format, as docs/storage.md says. tests/room/fixtures.rs opens the files.

import { writeFileSync } from 'node:fs'
import test from 'node:test'
import { hostGroup, tablesOf } from './class.mjs'
import { DRAW, O_WINS, X_WINS, openPlayer, playMoves, startServer } from './harness.mjs'
import { allSee, close, gather } from './people.mjs'
import { storedBy } from './stored.mjs'

const UNDER_WAY = { Ultimate: [40, 30, 10], 'Five in a row': [112, 113, 97], Vanishing: [0, 1, 2, 4, 3, 5, 7] }

async function rematch(starter, x) {
  await starter.press('Play again?')
  await x.until({ seat: 'X', board: /^\.+$/ })
}

async function sendMove(player) {
  await player.press('Send my move')
  const link = await player.field('Link to your move').inputValue()
  await player.page.close()
  return link
}

test('record', async (t) => {
  const { url } = await startServer(t, ['--bind', '127.0.0.1'])
  const people = await gather(['Ann', 'Bob'], () => openPlayer(t, `${url}#classic`))
  const open = (index, link) => openPlayer(t, link, { context: people[index].context })
  const meet = async (link) => [await open(0, link), await open(1, link)]

  // Ann leads 2–1–0, and the fourth game has had two moves.
  let [ann, bob] = people
  await playMoves([ann, bob], X_WINS)
  await rematch(ann, bob)
  await playMoves([bob, ann], DRAW)
  await rematch(ann, ann)
  await playMoves([ann, bob], X_WINS)
  await rematch(ann, bob)
  await playMoves([bob, ann], [4, 0])
  await allSee([ann, bob], { board: 'O...X....' })
  await close(ann, bob)

  for (const [game, cells] of Object.entries(UNDER_WAY)) {
    const key = game.split(' ')[0].toLowerCase()
    ;[ann, bob] = await meet(`${url}#${key}`)
    await playMoves([ann, bob], O_WINS)
    await ann.until({ status: /O wins/ })
    await ann.press(game)
    await allSee([ann, bob], { game: key })
    await playMoves([bob, ann], cells)
    await ann.until({ board: (board) => board[cells.at(-1)] === 'X' })
    await close(ann, bob)
  }

  // Ann has yet to open the second link.
  ;[ann, bob] = await meet(`${url}#by-link`)
  await ann.press('None')
  await bob.until({ clock: 'off' })
  await bob.page.close()
  await ann.until({ people: (rows) => rows[1].away })
  await ann.play(4)
  const links = [await sendMove(ann)]
  bob = await open(1, links[0])
  await bob.play(0)
  links.push(await sendMove(bob))

  const host = await openPlayer(t, url)
  const group = await hostGroup(host)
  ;[ann, bob] = await meet(group)
  await host.press('Names (2)')
  for (const name of ['Ann', 'Bob']) await host.press(`Approve ${name}`)
  await host.press('Start')
  const [table] = await tablesOf([ann, bob])
  await playMoves(table, table[0] === ann ? X_WINS : O_WINS)
  await host.until({ people: (rows) => rows[0].points === 2 })
  await host.press('End now')
  await host.press('Confirm')
  await allSee([host, ann, bob], { round: 'over' })
  await close(host, ann, bob)

  // Bob leads a match, has come back in the host's browser, and has had a take-back. Ann offers a draw.
  ;[ann, bob] = await meet(`${url}#match`)
  for (const rule of ['First to 3', '10 min']) await ann.press(rule)
  await playMoves([ann, bob], O_WINS)
  await rematch(ann, bob)
  await playMoves([bob, ann], [4, 0])
  await close(bob)
  bob = await openPlayer(t, `${url}#match`, { context: host.context })
  await bob.press('I have played here')
  await bob.press(/^I am/)
  await ann.press("Yes, it's them")
  await bob.play(1)
  await bob.press('Ask to take back')
  await ann.press('Accept')
  await bob.play(8)
  await ann.press('Offer a draw')
  await ann.press('Hide reactions')
  await bob.button('Accept').waitFor()
  await close(ann, bob)

  ann = await open(0, url)
  await ann.press('Or two people on one screen')
  await ann.rename('Gran', 'Second player')
  for (const cell of O_WINS) await ann.cell(cell).click()
  await ann.press('Play again?')
  await ann.cell(4).click()
  await ann.press('Unbeatable')
  await ann.cell(0).click()
  await ann.until({ board: 'X...O....' })
  await ann.press('Sound')
  await (await ann.reveal(ann.field('Language'))).selectOption('de')
  await ann.page.waitForFunction(() => localStorage['noughts:language'] === 'de')

  const browsers = {}
  for (const [name, player] of Object.entries({ ann, bob: people[1], host })) {
    const page = player.page.isClosed() ? await player.context.newPage() : player.page
    await page.goto(`${url}healthz`)
    browsers[name] = await storedBy(page)
  }
  const fragment = (link) => new URL(link).hash
  writeFileSync(process.env.FIXTURE, `${JSON.stringify({ group: fragment(group), links: links.map(fragment), browsers }, null, 2)}\n`)
})
