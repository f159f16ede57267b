// The rules and the view of both peers, so that only their networking differs.

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number))

export const room = () => location.hash.slice(1)

/** @returns {string[]} */
export const empty = () => Array(9).fill('')

/** @param {string[]} cells */
export const turn = (cells) => 'XO'[cells.filter(Boolean).length % 2]

/** @param {string[]} cells */
export function result(cells) {
  for (const [a, b, c] of LINES) {
    if (cells[a] && cells[a] === cells[b] && cells[a] === cells[c]) return `${cells[a]} wins!`
  }
  return cells.every(Boolean) ? 'Draw.' : ''
}

/**
 * @param {(cell: number) => unknown} onClick
 * @returns {(cells: string[], seat: string, notice?: string) => void} Draws; a notice replaces the turn.
 */
export function mount(onClick) {
  const main = /** @type {HTMLElement} */ (document.querySelector('main'))
  const status = /** @type {HTMLElement} */ (main.querySelector('[role=status]'))
  const buttons = [...main.querySelectorAll('button')]
  buttons.forEach((button, cell) => (button.onclick = () => onClick(cell)))
  return (cells, seat, notice) => {
    buttons.forEach((button, cell) => (button.textContent = button.dataset.mark = cells[cell]))
    main.dataset.seat = seat
    status.textContent = result(cells) || notice || `${turn(cells)}'s turn`
  }
}
