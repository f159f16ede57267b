// A host, a class and a big screen.
// Runs alone: ten pages at play need the whole processor.

import assert from 'node:assert/strict'
import { buffer } from 'node:stream/consumers'
import { join } from 'node:path'
import test from 'node:test'
import jsQR from 'jsqr'
import { PNG } from 'pngjs'
import { inspect } from './checks.mjs'
import { hostGroup, openScreen, tablesOf } from './class.mjs'
import { X_WINS, eventually, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'
import { allSee } from './people.mjs'
import { intrude } from './probes.mjs'
import { packet } from './seal.mjs'

const nameOf = (player) => player.field('Your name').inputValue()
const standings = async (page) => (await page.screen()).people.map(({ name, points }) => [name, points])
const photograph = ({ page }, name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) })

test('a host, eight players and a screen reach the podium, though the host goes on the way', async (t) => {
  let host = await openPlayer(t, (await startServer(t)).url)
  const link = await hostGroup(host)
  const screen = await openScreen(t, link)
  const players = await openPlayers(t, link, 8)
  await allSee([host, screen], { people: (people) => people.length === 8 && people.every(({ points }) => points === 0) })
  await allSee(players, { host: false, round: 'lobby', seat: 'none' })

  const code = PNG.sync.read(await screen.page.locator('.qr').screenshot())
  const { data, location } = jsQR(new Uint8ClampedArray(code.data), code.width, code.height)
  assert.equal(new URL(data).hash, new URL(link).hash)
  assert.ok(location.topRightCorner.x - location.topLeftCorner.x >= 400)
  await photograph(screen, 'big-lobby')

  await host.press('60 s')
  await host.press('Start')
  const tables = await tablesOf(players)
  await Promise.all(tables.map((pair) => playMoves(pair, X_WINS.slice(0, 2))))
  await eventually(async () => assert.equal(await screen.page.locator('[data-table]').count(), 4))
  const isOneLine = (row) => [...row.children].every((part) => part.offsetTop < row.offsetTop + row.offsetHeight / 2)
  assert.ok(await screen.page.locator('.standings li').last().evaluate(isOneLine), 'a name and its points share a line')
  assert.equal(await players[0].offer('Reset').count(), 0)

  await host.page.close()
  await Promise.all(tables.map((pair) => playMoves(pair, X_WINS.slice(2))))
  const [next] = await tablesOf(players)
  await playMoves(next, [4, 0, 8])
  assert.ok((await Promise.all(players.map((player) => player.screen()))).every(({ host }) => !host))
  await photograph(screen, 'big-playing')

  host = await openPlayer(t, link, { context: host.context, wait: false })
  await host.until({ host: true, round: 'playing', connection: 'live' })
  await host.press('End now')
  await host.press('Confirm')
  await allSee([host, screen, ...players], { round: 'over' })
  const final = await eventually(async () => {
    const rows = await standings(screen)
    // Four wins, and one game that was called a draw.
    assert.equal(rows.reduce((sum, [, points]) => sum + points, 0), 10)
    for (const page of [host, ...players]) assert.deepEqual(await standings(page), rows)
    return rows
  })
  for (const { page } of [screen, players[7]]) assert.match(await page.locator('[data-step="1"]').textContent(), new RegExp(final[0][0]))
  await photograph(screen, 'big-podium')
  assert.deepEqual(await screen.page.evaluate(() => Object.keys(localStorage)), [])
})

test('names wait for the host, who can remove, lock and download', async (t) => {
  const [host, ann] = await openPlayers(t, (await startServer(t)).room(), 2)
  const link = await hostGroup(host)
  await ann.press('Join the group')
  await ann.until({ round: 'lobby', headline: "You're in" })
  const [bob, pest] = await openPlayers(t, link, 2)
  const screen = await openScreen(t, link, { context: host.context })
  const generated = await nameOf(pest)
  const names = ['=1+1,"Zoë"', 'محمد 李', 'Rude Word']
  for (const [index, player] of [ann, bob, pest].entries()) await player.rename(names[index])

  await host.press('Names (3)')
  await inspect(host, 'group-host')
  await inspect(pest, 'group-lobby')
  const places = () => host.page.locator('.names li').evaluateAll((all) => all.map((row) => row.offsetTop))
  const before = await places()
  for (const name of names.slice(0, 2)) await host.button(`Approve ${name}`).dblclick({ delay: 90 })
  const shown = [...names.slice(0, 2), generated].sort().join()
  await allSee([screen, ann, host], { people: (people) => people.map(({ name }) => name).sort().join() === shown })
  assert.deepEqual(await places(), before, 'no name has moved under the pointer')
  for (const { page } of [screen, ann, bob]) assert.doesNotMatch(await page.content(), /Rude/)

  await (await host.reveal(host.offer('Remove Rude Word'))).dblclick({ delay: 90 })
  await host.button(/^Undo the removal of/).waitFor()
  await host.press('Lock room')
  await pest.until({ headline: 'The host removed you' })
  await pest.page.reload()
  await pest.until({ headline: 'The host removed you' })
  await (await openPlayer(t, link, { wait: false })).until({ headline: 'This room is locked' })
  await bob.page.reload()
  await bob.until({ headline: "You're in" })

  await host.press('60 s')
  await host.press('Start')
  const [pair] = await tablesOf([ann, bob])
  await playMoves(pair, X_WINS.slice(0, 2))
  await inspect(pair[0], 'group-playing')
  for (const [button, round] of [['Pause', 'paused'], ['Resume', 'playing']]) {
    await host.button(button).dblclick({ delay: 90 })
    await allSee([host, screen], { round })
  }
  await host.page.getByText('for 10 min').waitFor()
  await playMoves(pair, X_WINS.slice(2))
  await host.press('End now')
  await host.press('Confirm')
  await pair[0].until({ headline: 'You won the tournament' })
  await inspect(pair[1], 'group-podium')

  const [download] = await Promise.all([host.page.waitForEvent('download'), host.press('Download results')])
  const cells = pair[0] === ann ? [`"'=1+1,""Zoë"""`, '"محمد 李"'] : ['"محمد 李"', `"'=1+1,""Zoë"""`]
  const [header, ...rows] = String(await buffer(await download.createReadStream())).split('\r\n')
  assert.match(header, /^\ufeff"Name","Rank","Points"/)
  assert.deepEqual(rows, [`${cells[0]},1,2,1,0,0,0`, `${cells[1]},2,0,0,0,1,2`, ''])
})

test("a host who plays resumes from under the board, and the big screen has all of the winner's name", async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url)
  const link = await hostGroup(host)
  const [screen, pupil, name] = [await openScreen(t, link), await openPlayer(t, link), 'Maximiliana Wolkenstein']
  await pupil.rename(name)
  for (const button of ['Names (1)', `Approve ${name}`, 'I play too', 'Start']) await host.press(button)
  const [pair] = await tablesOf([host, pupil])
  await playMoves(pair, [4, 0])
  await host.press('Pause')
  await host.closeSheet()
  await pupil.until({ round: 'paused' })
  await photograph(host, 'group-paused')
  await host.button('Resume').click()
  await pupil.until({ round: 'playing' })
  await host.offer('Draw or give up').waitFor({ state: 'attached' })

  for (const button of ['Resign', 'Confirm']) await host.press(button)
  await pupil.until({ headline: 'You won' })
  for (const button of ['End now', 'Confirm']) await host.press(button)
  const fits = (it) => it.scrollWidth <= it.clientWidth
  for (const player of [screen, host]) {
    await player.until({ headline: `${name} won the tournament` })
    assert.ok(await player.page.locator('.headline bdi').evaluate(fits))
  }
  // A name that is wider still gives way to the rest of the sentence.
  await screen.page.locator('.headline bdi').evaluate((it) => (it.textContent = 'W'.repeat(24)))
  await photograph(screen, 'big-wide-winner')
  assert.ok(await screen.page.locator('.headline').evaluate(fits))
})

test("a host's lobby fits a small laptop, and offers only clocks for a turn", async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url, { viewport: { width: 1366, height: 657 } })
  await hostGroup(host)
  const clocks = host.page.getByRole('group', { name: 'Time for each turn' }).getByRole('button')
  assert.deepEqual(await clocks.allTextContents(), ['10 s', '30 s', '60 s'])
  const scrolls = (all) => all.map((it) => it.scrollHeight > it.clientHeight)
  assert.deepEqual(await host.page.locator('html, .column').evaluateAll(scrolls), [false, false, false, false])
})

test('on a phone, Names comes into sight as it opens', async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url, { viewport: { width: 390, height: 664 } })
  await hostGroup(host)
  await host.button('Names').evaluate((it) => (it.scrollIntoView(false), it.click()))
  const isInSight = (it) => it.checkVisibility() && it.getBoundingClientRect().bottom <= innerHeight
  await eventually(async () => assert.ok(await host.button('Check typed names first').evaluate(isInSight)))
})

test('a big screen says when there is a newer version', async (t) => {
  const server = await startServer(t)
  const link = await hostGroup(await openPlayer(t, server.url))
  const screen = await openScreen(t, link)
  const newer = await intrude(t, server, link)
  newer.hear((sender) => newer.say(sender, packet([127, 0])))
  await screen.button('Reload').waitFor()
  await photograph(screen, 'big-outdated')
})

test('a group link works as typed', async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url)
  const link = await hostGroup(host)
  const typed = await openPlayer(t, link.replace(/#.*/, (name) => name.toUpperCase().replaceAll('-', '%20')))
  assert.equal(typed.page.url(), link)
})

test("an older group's link with one symbol misread or dropped says to check it", async (t) => {
  const { url } = await startServer(t)
  const stray = await openPlayer(t, `${url}#g9-wpbt-csy-hrjg`)
  await stray.page.getByText("This room isn't a group. If you typed a group's link, check it.").waitFor()
  const pupil = await openPlayer(t, `${url}#g9-wpbt-3syz-8rjg`, { wait: false })
  await pupil.until({ headline: 'Waiting for the host', note: /If you typed the link, check it/ })
})
