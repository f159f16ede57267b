// A class over more than one lesson.
// Runs alone: seven pages at play need the whole processor.

import assert from 'node:assert/strict'
import { buffer } from 'node:stream/consumers'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { hostGroup, openScreen, tablesOf, typeCode } from './class.mjs'
import { DRAW, X_WINS, eventually, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'
import { allSee } from './people.mjs'
import { readWorkbook } from './workbook.mjs'

const NAMES = ['=1+1', 'May 5', 'TRUE', 'محمد']
const codeOf = ({ page }) => page.locator('[data-code]').getAttribute('data-code')
const points = (wanted) => ({ people: (people) => people.map((it) => it.points).join() === wanted })

async function playRound(host, pupils, moves) {
  await host.press('Start')
  await Promise.all((await tablesOf(pupils)).map((pair) => playMoves(pair, moves)))
  await host.press('End now')
  await host.press('Confirm')
  await host.until({ round: 'over' })
}

test('a class comes in by code, and its host finds both rounds after a restart, and in a workbook', async (t) => {
  const server = await startServer(t)
  let host = await openPlayer(t, server.url, { viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' })
  const link = await hostGroup(host)
  await host.rename('Year 8/B', 'Group name')
  await host.press('60 s')
  const code = await codeOf(host)
  const spellings = [code, code.replace(/..../, '$& '), ` ${code} `, code.replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit])]
  const pupils = []
  for (const [index, typed] of spellings.entries()) {
    const pupil = await typeCode(t, server.url, typed)
    await pupil.button('Skip').waitFor()
    assert.equal(pupil.page.url(), link)
    await pupil.rename(NAMES[index])
    pupils.push(pupil)
  }
  await host.press('Names (4)')
  await host.press('Approve all')
  await playRound(host, pupils, X_WINS)
  await playRound(host, pupils, DRAW)
  await inspect(host, 'term-host')

  for (const { page } of [...pupils, host]) await page.close()
  host = await openPlayer(t, server.url, { context: host.context })
  await (await host.rooms()).filter({ hasText: 'Year 8/B' }).click()
  await host.until({ host: true, round: 'over', ...points('1,1,1,1') })
  assert.equal(await host.page.locator('[data-past-round]').count(), 2)
  await host.page.locator('[data-past-round]').last().click()
  await host.until(points('2,2,0,0'))
  await host.press('All rounds')
  await host.until(points('3,3,1,1'))

  const writer = new Promise((resolve) => host.page.route('**/workbook-*.wasm', resolve, { times: 1 }))
  await host.press('Download workbook')
  await host.page.locator('.toast', { hasText: 'Getting ready' }).waitFor()
  await (await writer).abort()
  await host.page.getByText("That didn't load").waitFor()
  const [download] = await Promise.all([host.page.waitForEvent('download'), host.press('Download workbook')])
  assert.match(download.suggestedFilename(), /^Year-8-B-\d{4}-\d\d-\d\d\.xlsx$/)
  const { Standings, Rounds, Games } = readWorkbook(await buffer(await download.createReadStream()))
  const column = (sheet, index) => sheet.slice(1).map((row) => row[index])
  assert.deepEqual(column(Standings, 0).sort(), NAMES.map((name) => ['s', name]))
  assert.deepEqual(column(Standings, 2), [3, 3, 1, 1].map((it) => ['n', it]))
  assert.deepEqual(column(Rounds, 1).map(([type]) => type), Array(8).fill('d'))
  assert.deepEqual(column(Games, 0), [1, 1, 2, 2].map((it) => ['n', it]))

  const back = await openPlayer(t, link, { context: pupils[1].context })
  await back.page.getByRole('heading', { name: /Are you .*May 5/ }).waitFor()
  await back.press("I'm someone else")
  await back.press('Skip')
  await host.page.getByText('1 player is here').waitFor()
  await host.until(points('3,3,1,1'))
})

test('a mistyped code and one that nobody answers each say so, and open no room', async (t) => {
  const server = await startServer(t)
  const host = await openPlayer(t, server.url)
  const link = await hostGroup(host)
  const code = await codeOf(host)
  const screen = await openScreen(t, link, { context: host.context })
  assert.equal(await codeOf(screen), code)
  await host.press('Lock room')
  await screen.page.locator('[data-code]').waitFor({ state: 'detached' })
  for (const [typed, message] of [[`${code.slice(0, 7)}${(Number(code[7]) + 1) % 10}`, /has a mistake/], [code, /No group answers/]]) {
    const pupil = await typeCode(t, server.url, typed)
    await pupil.page.getByText(message).waitFor()
    assert.notEqual(pupil.page.url(), link)
    await inspect(pupil, 'join-code')
  }
})

test('the host pauses a round, and steps through a game of it on the big screen', async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url)
  const link = await hostGroup(host)
  const screen = await openScreen(t, link, { context: host.context })
  const pupils = await openPlayers(t, link, 4)
  await host.press('60 s')
  await host.press('Start')
  const [pair] = await tablesOf(pupils)
  await host.page.locator('[data-table] button').first().click()
  await eventually(async () => assert.equal(await screen.page.locator('[data-table]').count(), 1))
  await playMoves(pair, X_WINS.slice(0, 2))
  const secondsLeft = async () => (await host.page.locator('.time').textContent()).split(':').reduce((all, it) => 60 * all + Number(it), 0)
  const before = await secondsLeft()
  await host.button('Add 5 minutes').dblclick({ delay: 90 })
  await host.press('Pause')
  await allSee([host, screen, ...pupils], { round: 'paused' })
  assert.equal(Math.round(((await secondsLeft()) - before) / 300), 1)
  await host.press('Resume')
  await playMoves(pair, X_WINS.slice(2))

  await host.page.locator('.past-games button').click()
  await screen.until({ phase: 'review', board: 'XXXOO....' })
  await host.press('Previous move')
  await screen.until({ board: 'XX.OO....' })
  await host.page.goBack()
  await screen.page.locator('main.big').waitFor()
  await screen.page.locator('main.study').waitFor({ state: 'hidden' })
})
