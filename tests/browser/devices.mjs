// Moving a player from one browser to another.

/** Taps Use another device, and returns the link. */
export async function deviceLink(player) {
  await player.press('Use another device')
  await player.field('Your private link').waitFor()
  return player.field('Your private link').inputValue()
}

/** Checks that both show the same code, and hands over. `arriving` has tapped Continue here. */
export async function handOver(leaving, arriving) {
  const { headline } = await arriving.until({ headline: /Your code is \d{4}$/ })
  await leaving.page.getByRole('dialog').getByText(headline.slice(-4)).waitFor()
  await leaving.press('Hand over')
  await leaving.until({ headline: 'Moved to your other device' })
}
