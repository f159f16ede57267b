// The release archive, read by someone who has nothing else.

import assert from 'node:assert/strict'
import { existsSync, readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import test from 'node:test'
import { pathToFileURL } from 'node:url'
import { NEEDS_ARCHIVE, unpack } from './archive.mjs'

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '')

/** Inline links and images, and those that are defined on a line of their own. */
const linksIn = (page) => proseOf(page).match(/(?<=\]\(|^\[.+\]: +)[^)\s]+/gm) ?? []

function anchorsIn(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).+/gm) ?? []
  return headings.map((words) => `#${words.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-')}`)
}

test("every link in the archive's docs leads to a file in it, and to a heading in that", NEEDS_ARCHIVE, (t) => {
  const root = unpack(t)
  const pages = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.md'))
  const links = pages.flatMap((name) => linksIn(join(root, name)).map((link) => ({ name, link })))
  assert.ok(links.some(({ link }) => link === 'docs/hosting.md'))

  const isBroken = ({ name, link }) => {
    const target = new URL(link, pathToFileURL(join(root, name)))
    if (target.protocol !== 'file:') return false
    return !existsSync(target) || (target.hash !== '' && !anchorsIn(target).includes(target.hash))
  }
  assert.deepEqual(links.filter(isBroken), [])
})
