// The page, built with other tools than the tests' own.
// Runs alone: optimising the wasm takes the whole processor.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import test from 'node:test'
import { ROOT, X_WINS, openPlayers, playMoves, startServer } from './harness.mjs'
import { scratch } from './programs.mjs'

const directories = process.env.PATH.split(delimiter).filter(existsSync)
const find = (name) => directories.map((directory) => join(directory, name)).find(existsSync)
const wasmOpt = find('wasm-opt')
const skip =
  (!(wasmOpt && find('wasm-bindgen')) && 'the page under test was itself built with tools that Trunk fetched') ||
  (process.platform !== 'linux' && "only on Linux can Trunk's cache be moved")

test("a release builds with Trunk's own wasm-opt, and none on PATH", { skip }, async (t) => {
  const root = scratch(t)
  // Where Trunk leaves the copy that it downloads.
  const [bin, own, dist] = ['bin', 'trunk/wasm-opt-version_123/bin', 'dist'].map((path) => join(root, path))
  for (const directory of [bin, own]) mkdirSync(directory, { recursive: true })
  symlinkSync(wasmOpt, join(own, 'wasm-opt'))
  const commands = directories.toReversed().flatMap((directory) => readdirSync(directory).map((name) => [name, join(directory, name)]))
  for (const [name, path] of new Map(commands)) if (name !== 'wasm-opt') symlinkSync(path, join(bin, name))

  // An offline Trunk would not look at its own copies.
  const tools = { PATH: bin, XDG_CACHE_HOME: root, TRUNK_OFFLINE: 'false', TRUNK_TOOLS_WASM_OPT: 'version_123' }
  const env = { ...process.env, ...tools, CARGO_NET_OFFLINE: 'true', TRUNK_SKIP_VERSION_CHECK: 'true' }
  execFileSync('trunk', ['build', '--release', '--dist', dist], { cwd: ROOT, env, stdio: 'pipe' })

  const pair = await openPlayers(t, (await startServer(t, ['--dist', dist])).room(), 2)
  await playMoves(pair, X_WINS)
  assert.match((await pair[0].screen()).status, /X wins!/)
})
