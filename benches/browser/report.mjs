// Prints samples as Markdown tables, and each target beside its figure.

/** @typedef {import('./pair.mjs').PairSamples} PairSamples */
/** @typedef {import('./crowd.mjs').CrowdSamples} CrowdSamples */
/** @typedef {import('./years.mjs').YearsSamples} YearsSamples */
/** @typedef {import('./history.mjs').HistorySamples} HistorySamples */
/** @typedef {[game: string, samples: import('./study.mjs').ReviewSamples][]} Reviews */
/** @typedef {import('./term.mjs').TermSamples} TermSamples */
/** @typedef {[what: string, figure: number, limit: number]} Target */

/**
 * @param {number[]} samples
 * @param {number} share
 */
function quantile(samples, share) {
  const sorted = samples.toSorted((a, b) => a - b)
  const at = (sorted.length - 1) * share
  return sorted[Math.floor(at)] + (sorted[Math.ceil(at)] - sorted[Math.floor(at)]) * (at % 1)
}

/** @param {number[]} samples */
const median = (samples) => quantile(samples, 0.5)
/** @param {number} value */
const whole = (value) => Math.round(value).toLocaleString('en')
/** @param {number[]} samples */
const typical = (samples) => whole(median(samples))
/** @param {number[]} samples */
const withRange = (samples) =>
  samples.length ? `${typical(samples)} (${whole(Math.min(...samples))} to ${whole(Math.max(...samples))})` : ''
/** @param {number[]} samples */
const withTail = (samples) => (samples.length ? `${median(samples).toFixed(1)} (${quantile(samples, 0.95).toFixed(1)})` : '')

/** @param {string[][]} rows The first is the heading. */
function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  const ruled = rows.toSpliced(1, 0, widths.map((width) => '-'.repeat(width)))
  for (const row of ruled) console.log(`| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`)
  console.log()
}

/**
 * @template {import('./player.mjs').Moves} Samples
 * @param {[heading: string, samples: Samples][]} columns
 * @param {Record<string, (samples: Samples) => string>} rows Those above the rows for moves.
 */
function printColumns(columns, rows) {
  /** @type {typeof rows} */
  const all = {
    ...rows,
    "Guest's click to the other screen, ms (95th percentile)": ({ guest }) => withTail(guest),
    "Owner's click to the other screen, ms (95th percentile)": ({ owner }) => withTail(owner),
  }
  printTable([
    ['', ...columns.map(([heading]) => heading)],
    ...Object.entries(all).map(([label, show]) => [label, ...columns.map(([, samples]) => show(samples))]),
  ])
}

/** @param {[name: string, samples: PairSamples][]} sites */
export function printPairs(sites) {
  printColumns(sites, {
    'Cold load, bytes': ({ bytes }) => typical(bytes),
    'Fetched once playable': ({ later }) => typical(later),
    'Join over loopback, ms': ({ local }) => withRange(local),
    'Join at 9 Mbit/s and 60 ms': ({ fast }) => withRange(fast),
    'Join at 1.6 Mbit/s and 150 ms': ({ slow }) => withRange(slow),
    'The same by a returning player': ({ returning }) => withRange(returning),
    'Join at 9 Mbit/s, processor slowed 4 times': ({ cheap }) => withRange(cheap),
    "Guest's click over the 60 ms link": ({ remote }) => withTail(remote.guest),
    'The same at Five in a row': ({ remoteFive }) => withTail(remoteFive.guest),
    "Guest's click over loopback, straight after joining": ({ first }) => withTail(first.guest),
    'At Five in a row over loopback': ({ five }) => withTail(five.guest),
  })
}

/** @param {Map<number, CrowdSamples>} rooms */
export function printCrowds(rooms) {
  printColumns(
    [...rooms].map(([size, samples]) => [`${size} people`, samples]),
    {
      'Owner sends each follower, bytes a move': ({ perMove }) => typical(perMove),
      'Idle owner sends, bytes a second': ({ idleSent }) => typical(idleSent),
      'Idle owner receives, bytes a second': ({ idleReceived }) => typical(idleReceived),
    },
  )
}

/** @type {(empty: HistorySamples, long: HistorySamples) => void} */
export function printHistories(empty, long) {
  printColumns(
    [
      ['Newcomer, no results', empty.newcomer],
      ['Newcomer, 5,000', long.newcomer],
      ['Member, no results', empty.member],
      ['Member, 5,000', long.member],
    ],
    { 'Join over loopback, ms': ({ joins }) => withRange(joins) },
  )
}

/** @type {(none: YearsSamples, many: YearsSamples) => void} */
export function printYears(none, many) {
  printTable([
    ['Stored', 'The first page, ms', 'Join over loopback, ms'],
    ['Nothing', withRange(none.home), withRange(none.joins)],
    ['300 rooms and 20,000 games', withRange(many.home), withRange(many.joins)],
  ])
}

/** @type {(reviews: Reviews, lists: number[][]) => void} */
export function printStudy(reviews, [few, oneRoom, manyRooms]) {
  printTable([
    ['A review, slowed 4 times', 'The board, ms', 'A step meanwhile, ms', 'Marked, ms'],
    ...reviews.map(([game, { board, step, marked }]) => [game, withRange(board), withRange(step), withRange(marked)]),
  ])
  printTable([
    ['Stored', 'Your games, ms'],
    ['20 games', withRange(few)],
    ['20,000 games in one room', withRange(oneRoom)],
    ['20,000 games in 300 rooms', withRange(manyRooms)],
  ])
}

/** @type {(first: TermSamples, last: TermSamples) => void} */
export function printTerm(first, last) {
  printTable([
    ['Joining', 'A pupil who was there, ms', 'A new one, ms'],
    ['Round 1', withRange(first.returning), withRange(first.fresh)],
    ['Round 40', withRange(last.returning), withRange(last.fresh)],
  ])
}

/** @param {Record<import('./succession.mjs').Loss, number[]>} times */
export function printSuccessions({ closed, frozen }) {
  printTable([
    ["The owner's page", 'Time to a new owner, ms'],
    ['Is closed', withRange(closed)],
    ['Freezes', withRange(frozen)],
  ])
}

/** @type {(ours: number[], theirs: number[]) => number} */
const ratio = (ours, theirs) => median(ours) / median(theirs)

/**
 * @param {Record<'noughts' | 'boardgame' | 'webrtc', PairSamples>} samples
 * @returns {Target[]}
 */
export const pairTargets = ({ noughts, boardgame, webrtc }) => [
  ["Join on the fast link, to boardgame.io's", ratio(noughts.fast, boardgame.fast), 0.75],
  ["Join on the slow link, to boardgame.io's", ratio(noughts.slow, boardgame.slow), 0.9],
  ["Join with a slow processor, to boardgame.io's", ratio(noughts.cheap, boardgame.cheap), 1],
  ["A returning player's join on the slow link, to boardgame.io's", ratio(noughts.returning, boardgame.returning), 0.6],
  ["Guest's click over loopback, to boardgame.io's", ratio(noughts.guest, boardgame.guest), 1.25],
  ["Guest's click over the 60 ms link, to bare WebRTC's", ratio(noughts.remote.guest, webrtc.remote.guest), 1.1],
  ["Guest's click at Five in a row, to that at Classic", ratio(noughts.five.guest, noughts.guest), 1.5],
]

/** @type {(three: CrowdSamples, full: CrowdSamples) => Target[]} */
export const crowdTargets = (three, full) => [['Bytes a move to each follower among 32, to those among 3', ratio(full.perMove, three.perMove), 1.3]]

/** @type {(empty: HistorySamples, long: HistorySamples) => Target[]} */
export const historyTargets = (empty, long) =>
  /** @type {const} */ (['newcomer', 'member']).flatMap((who) => [
    [`A ${who}'s join with 5,000 results, to that with none`, ratio(long[who].joins, empty[who].joins), 1.2],
    [`A ${who}'s click with 5,000 results, to that with none`, ratio(long[who].guest, empty[who].guest), 1.2],
    [`The owner's click to a ${who}, likewise`, ratio(long[who].owner, empty[who].owner), 1.2],
  ])

/** @type {(none: YearsSamples, many: YearsSamples) => Target[]} */
export const yearsTargets = (none, many) => [
  ['The first page with 300 rooms and 20,000 games, to that with none', ratio(many.home, none.home), 1.2],
  ['A join, likewise', ratio(many.joins, none.joins), 1.2],
]

/** @type {(reviews: Reviews, lists: number[][]) => Target[]} */
export const studyTargets = (reviews, [few, oneRoom, manyRooms]) => [
  ["A review's board, to 300 ms", Math.max(...reviews.map(([, it]) => median(it.board))) / 300, 1],
  ['A review marked, to 20 s', Math.max(...reviews.map(([, it]) => median(it.marked))) / 20_000, 1],
  ['Your games with 20,000 games in one room, to that with 20', ratio(oneRoom, few), 1.5],
  ['The same in 300 rooms', ratio(manyRooms, few), 1.5],
]

/** @type {(first: TermSamples, last: TermSamples) => Target[]} */
export const termTargets = (first, last) => [
  ["A pupil's join to round 40, to that to round 1", ratio(last.returning, first.returning), 1.2],
  ["A new pupil's, likewise", ratio(last.fresh, first.fresh), 1.2],
]

/** @param {Target[]} targets Those that were not measured are left out. */
export function printTargets(targets) {
  const measured = targets.filter(([, figure]) => !Number.isNaN(figure))
  printTable([
    ['Target', 'Ratio', 'At most', ''],
    ...measured.map(([what, figure, limit]) => [what, figure.toFixed(2), String(limit), figure <= limit ? 'met' : 'MISSED']),
  ])
}
