// Plants each bug in a copy of the source, and checks that the simulator alone catches it.
// With words as arguments, only the bugs whose descriptions have them. With --check, only that
// every bug can still be planted.

import { spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { BUGS } from './bugs.mjs'

const PACKAGE = ['.cargo', 'Cargo.toml', 'Cargo.lock', 'README.md', 'build.rs', 'assets', 'benches/group', 'crates', 'examples', 'src', 'style', 'tests/room', 'tests/fuzz', 'tests/fixtures']

/** @param {import('./bugs.mjs').Bug} bug */
function sourcesOf({ file, from, to, what }) {
  const sound = readFileSync(join('crates', file), 'utf8')
  const parts = sound.split(from)
  if (parts.length !== 2) throw new Error(`cannot plant "${what}": crates/${file} has \`${from}\` ${parts.length - 1} times`)
  return { sound, broken: parts.join(to) }
}

/**
 * Returns why the simulator failed, or nothing if it passed.
 * @param {string} copy
 * @param {string} tests
 */
function simulate(copy, tests) {
  const env = {
    ...process.env,
    // Dependencies come from the usual build. The wrapper keeps this copy's own files apart from it.
    CARGO_BUILD_BUILD_DIR: process.env.CARGO_BUILD_BUILD_DIR ?? process.env.TARGET_DIR,
    CARGO_TARGET_DIR: join(copy, 'target'),
    RUSTC_WORKSPACE_WRAPPER: '/usr/bin/env',
    RUST_BACKTRACE: '0',
  }
  const command = ['test', '--locked', '--workspace', '--test', 'room', tests, '--', '--nocapture']
  const { status, stdout, stderr } = spawnSync('cargo', command, { cwd: copy, env, encoding: 'utf8' })
  if (!stdout.includes('test result:')) throw new Error(`the simulator did not run:\n${stderr}`)
  if (status === 0) return undefined
  const reason = stderr.match(/panicked at .*\n(.{1,70})/)?.[1]
  return `${stdout.match(/that was (seed \d+)/)?.[1] ?? 'every seed'}: ${reason}`
}

const words = process.argv.slice(2).join(' ')
const bugs = BUGS.filter(({ what }) => words === '--check' || what.includes(words)).map((bug) => ({ ...bug, ...sourcesOf(bug) }))
if (words === '--check') process.exit()
if (!bugs.length) throw new Error(`no bug's description has "${words}"`)

const copy = mkdtempSync(join(tmpdir(), 'noughts-mutants-'))
process.on('exit', () => rmSync(copy, { recursive: true }))
for (const path of PACKAGE) cpSync(path, join(copy, path), { recursive: true })

const unplanted = simulate(copy, 'every_seed')
if (unplanted) throw new Error(`the simulator fails with no bug planted, at ${unplanted}`)

let missed = 0
for (const { invariant, what, file, sound, broken } of bugs) {
  writeFileSync(join(copy, 'crates', file), broken)
  const reason = simulate(copy, invariant === 11 ? 'wear::every_seed' : 'simulation::')
  writeFileSync(join(copy, 'crates', file), sound)
  missed += reason ? 0 : 1
  console.log(`${reason ? 'caught' : 'MISSED'}  invariant ${invariant}: ${what}${reason ? ` (${reason})` : ''}`)
}
console.log(`${bugs.length - missed} caught, ${missed} missed`)
process.exitCode = missed ? 1 : 0
