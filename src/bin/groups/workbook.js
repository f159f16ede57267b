// Fetches the program in bin/workbook.rs when it is first wanted, and saves what it writes.
// scripts/finish.sh appends this to the glue for groups.
/* global noughtsProgram, noughtsWorkbookGlue */
{
  const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'
  /** @type {(() => Promise<{ write(report: Uint8Array): Uint8Array<ArrayBuffer> }>) | undefined} */
  let load

  /**
   * @param {Uint8Array} report
   * @param {string} name
   */
  const noughtsSaveWorkbook = async (report, name) => {
    // @ts-expect-error Other scripts declare both.
    load ??= noughtsProgram('workbook', () => noughtsWorkbookGlue)
    const writer = await load?.()
    const file = new Blob(writer ? [writer.write(report)] : [], { type: TYPE })
    Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: name }).click()
  }
  Object.assign(window, { noughtsSaveWorkbook })
}
