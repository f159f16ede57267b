// What probe.mjs adds to each page.
interface Window {
  probe: import('./probe.mjs').Probe
  traffic: { sent: number; received: number }
}
