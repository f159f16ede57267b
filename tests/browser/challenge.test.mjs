// The live first page, an invitation that is read later, and a browser that has lost its player.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { O_WINS, X_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { allScore, gather, reopen, youAre } from './people.mjs'

/** Otherwise links lead to the LAN address, where these browsers have nothing stored. */
const LOCAL = ['--bind', '127.0.0.1']
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] }

const hints = ({ page }) => page.locator('[data-hint]').evaluateAll((all) => all.map((it) => Number(it.dataset.cell)))
const hasHints = (player, cells) => eventually(async () => assert.deepEqual(await hints(player), cells))
const pasted = ({ page }) => page.evaluate(() => navigator.clipboard.readText())

async function sendMove(player) {
  await player.press('Send my move')
  const link = await player.field('Link to your move').inputValue()
  await player.page.close()
  return link
}

test('a first move is a hint that another tap changes, a reload keeps and the computer answers', async (t) => {
  const ann = await openPlayer(t, (await startServer(t)).url)
  await ann.cell(8).click()
  await hasHints(ann, [8])
  await ann.cell(0).click()
  await ann.page.reload()
  await hasHints(ann, [0])
  await ann.until({ board: '.........', phase: 'invite' })
  await inspect(ann, 'first-move')
  await ann.press('Unbeatable')
  await ann.until({ board: 'X...O....' })
  await ann.press('Back')
  await hasHints(ann, [])
})

test('inviting is one tap, a name is asked for once, and a friend who is in time just plays', async (t) => {
  const { url } = await startServer(t, LOCAL)
  const ann = await openPlayer(t, url, CLIPBOARD)
  await ann.cell(4).click()
  await hasHints(ann, [4])
  await ann.button('Invite a friend').click()
  await ann.button('Skip').waitFor()
  await inspect(ann, 'asked-for-a-name')
  assert.equal(await pasted(ann), await ann.field('Your invitation').inputValue())
  assert.equal(await ann.field('Room link').inputValue(), ann.page.url())
  const bob = await openPlayer(t, await pasted(ann))
  await bob.play(0)
  assert.equal(bob.page.url(), ann.page.url())
  await ann.until({ board: 'O...X....' })
  assert.equal(await ann.page.locator('dialog[open]').count(), 0)

  const again = await reopen(t, url, ann)
  await again.button('Invite a friend').click()
  await again.page.getByText('Copied!').waitFor()
  assert.equal(await again.page.locator('dialog[open]').count(), 0)
})

test('two who are never online together finish a match by links alone, from the invitation on', async (t) => {
  const ann = await openPlayer(t, (await startServer(t, LOCAL)).url, CLIPBOARD)
  await ann.press('First to 2')
  await ann.closeSheet()
  await ann.cell(X_WINS[0]).click()
  await hasHints(ann, [X_WINS[0]])
  await ann.press('Invite a friend')
  await ann.field('Your name').fill('Ann')
  await ann.press('Send with my name')
  await ann.page.getByText('Copied!').waitFor()
  const links = [await pasted(ann)]
  await ann.page.close()

  const bob = await openPlayer(t, links[0])
  await bob.until({ note: /^Ann invites you to Classic, first to 2\./, board: 'X........', seat: 'O' })
  await inspect(bob, 'invited')
  await bob.rename('Bob')
  let [mover, other] = [bob, ann]
  for (const [game, cells] of [X_WINS.slice(1), O_WINS].entries()) {
    if (game > 0) await mover.press('Play again?')
    for (const cell of cells) {
      await mover.play(cell)
      links.push(await sendMove(mover))
      ;[mover, other] = [await reopen(t, links.at(-1), other), mover]
    }
  }
  for (const link of [links[0], links[4], links.at(-1)]) await mover.page.goto(link)
  await mover.until({ headline: 'Ann won the match' })
  await allScore([mover], { Ann: '2-0-0', Bob: '0-0-2' })
})

test('a reply that opens in a new tab beside the old one is played there', async (t) => {
  const room = (await startServer(t, LOCAL)).room()
  const [ann, away] = await gather(['Ann', 'Bob'], () => openPlayer(t, room))
  await away.page.close()
  await ann.play(4)
  await ann.press('Send my move')
  const bob = await reopen(t, await ann.field('Link to your move').inputValue(), away)
  await bob.play(0)
  await bob.until({ clock: 'off' })
  const tab = await reopen(t, await sendMove(bob), ann)
  await tab.until({ seat: 'X', status: /your move/, board: 'O...X....' })
  await ann.until({ connection: 'displaced' })
})

/** Bob has won a game, and is to move in the next. Then his browser is gone for good. */
async function forgetBob(t) {
  const room = (await startServer(t, LOCAL)).room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, room))
  await playMoves([ann, bob], O_WINS)
  await ann.press('Play again?')
  await bob.until({ seat: 'X' })
  await bob.play(4)
  await ann.until({ board: '....X....' })
  await bob.context.close()
  await ann.play(0)
  return { room, ann }
}

test('a browser that has lost its player gets the seat and the score back on a word from the opponent', async (t) => {
  const { room, ann } = await forgetBob(t)
  const bob = await openPlayer(t, room)
  await bob.press('I have played here')
  await inspect(bob, 'who-were-you')
  await bob.press(/^I am .?Bob/)
  await ann.button("Yes, it's them").waitFor()
  await inspect(ann, 'is-it-them')
  await inspect(bob, 'claiming')
  await ann.press("Yes, it's them")
  await bob.until({ seat: 'X', board: 'O...X....', people: youAre('Bob') })
  await bob.play(8)
  await allScore([ann, bob], { Ann: '0-0-1', Bob: '1-0-0' })
})

test('the same by link', async (t) => {
  const { ann } = await forgetBob(t)
  const lost = await openPlayer(t, await sendMove(ann))
  await lost.until({ seat: 'none', note: /This browser has not played here/ })
  await inspect(lost, 'forgotten')
  await lost.press('I have played here')
  await lost.press(/^I am .?Bob/)
  const voucher = await reopen(t, await sendMove(lost), ann)
  await voucher.press("Yes, it's them")
  const bob = await reopen(t, await sendMove(voucher), lost)
  await bob.play(8)
  await allScore([bob], { Ann: '0-0-1', Bob: '1-0-0' })
  const last = await reopen(t, await sendMove(bob), ann)
  await last.until({ board: 'O...X...X', status: /your move/ })
})
