// The profiler's figures as text.

/** @param {number} bytes */
export function size(bytes) {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** @param {number} gain */
export function decibels(gain) {
  return gain > 0 ? `${(20 * Math.log10(gain)).toFixed(1)} dB`.replace('-', '−') : '−∞';
}

/** @param {number} share */
export function percent(share) {
  return `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const tenths = Math.floor(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** @param {number} number */
export function whole(number) {
  return number.toLocaleString('en');
}
