// Saves the board in the Share sheet as a PNG, inked as the stylesheet has it. scripts/finish.sh
// appends this to the study's glue.
{
  const SIZE_PX = 1080
  const MARGIN_PX = 60

  /** @param {string} name */
  const noughtsSavePicture = (name) => {
    const board = document.querySelector('.final svg')
    const canvas = Object.assign(document.createElement('canvas'), { width: SIZE_PX, height: SIZE_PX })
    const pen = canvas.getContext('2d')
    if (!(board instanceof SVGSVGElement) || !pen) return
    pen.fillStyle = getComputedStyle(board).backgroundColor
    pen.fillRect(0, 0, SIZE_PX, SIZE_PX)
    pen.lineCap = 'round'
    const scale = (SIZE_PX - 2 * MARGIN_PX) / board.viewBox.baseVal.width
    for (const path of board.querySelectorAll('path')) {
      const { display, stroke, strokeWidth, opacity } = getComputedStyle(path)
      if (display === 'none' || stroke === 'none') continue
      pen.setTransform(scale, 0, 0, scale, MARGIN_PX, MARGIN_PX)
      const place = path.closest('g')?.transform.baseVal.consolidate()?.matrix
      if (place) pen.transform(place.a, place.b, place.c, place.d, place.e, place.f)
      Object.assign(pen, { strokeStyle: stroke, lineWidth: parseFloat(strokeWidth), globalAlpha: Number(opacity) })
      pen.stroke(new Path2D(path.getAttribute('d') ?? ''))
    }
    canvas.toBlob((file) => file && Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: name }).click())
  }
  Object.assign(window, { noughtsSavePicture })
}
