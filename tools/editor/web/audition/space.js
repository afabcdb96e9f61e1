// A view from above: the listener in the middle, and the object that events play on.

import { command } from '../project.js';
import { h, svg } from '../ui/dom.js';
import { panel } from '../ui/widgets.js';
import { latestOnly } from './latest.js';

const EDGE = 100; // of the drawing, from its middle
const FAR_RING = 84;
const PLAIN_REACH_M = 10;
const KEY_STEP = 3;

/** @type {Record<string, number[] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function createSpace() {
  /** Metres to the right of the listener, and behind. */
  let [x, z] = JSON.parse(sessionStorage.getItem('object') ?? '[0, -2]');
  let metresPerUnit = PLAIN_REACH_M / FAR_RING;

  // Without a velocity, the jump to a click would be heard as a great speed.
  const send = latestOnly((/** @type {string} */ to) =>
    command(`move audition ${to} velocity=0,0,0`),
  );

  const rings = ['far', 'near'].map((name) => ({
    name,
    circle: svg('circle', { class: `ring ${name}` }),
    label: svg('text', { class: 'ring-label' }),
  }));
  const line = svg('line', { class: 'tether' });
  const dot = svg('circle', { class: 'object', r: 5.5 });
  const drawing = svg(
    'svg',
    { viewBox: `${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`, 'aria-hidden': true },
    svg('path', { class: 'axes', d: `M${-EDGE} 0H${EDGE}M0 ${-EDGE}V${EDGE}` }),
    ...rings.flatMap(({ circle, label }) => [circle, label]),
    line,
    svg('path', { class: 'listener', d: 'M0 -6L4.5 5L0 2.5L-4.5 5Z' }),
    dot,
  );
  const readout = h('span', { class: 'tally', role: 'status' });
  const flat = h(
    'p',
    { class: 'flat', hidden: true },
    'This event has no distance, so it is not 3D.',
  );
  /** @type {HTMLElement} */
  const pad = h(
    'div',
    {
      class: 'pad',
      tabindex: 0,
      role: 'application',
      'aria-label': 'Position of the object. The arrow keys move it.',
      onpointerdown: (event) => {
        pad.setPointerCapture(event.pointerId);
        follow(event);
      },
      onpointermove: (event) => pad.hasPointerCapture(event.pointerId) && follow(event),
      onkeydown: handleKey,
    },
    drawing,
    flat,
  );

  /**
   * A place in the drawing, brought within it.
   * @param {number} across
   * @param {number} down
   */
  function withinSight(across, down) {
    const excess = Math.max(Math.abs(across), Math.abs(down), EDGE - 6) / (EDGE - 6);
    return [across / excess, down / excess];
  }

  function draw() {
    const [across, down] = withinSight(x / metresPerUnit, z / metresPerUnit).map(String);
    dot.setAttribute('cx', across);
    dot.setAttribute('cy', down);
    line.setAttribute('x2', across);
    line.setAttribute('y2', down);
    const degrees = Math.round((Math.atan2(x, -z) * 180) / Math.PI);
    const side = degrees === 0 ? 'ahead' : `${Math.abs(degrees)}° ${x > 0 ? 'right' : 'left'}`;
    readout.textContent = `${Math.hypot(x, z).toFixed(1)} m, ${side}`;
  }

  const tellEngine = () => send(`${x.toFixed(3)} 0 ${z.toFixed(3)}`);

  /**
   * @param {number} across
   * @param {number} down
   */
  function moveTo(across, down) {
    [x, z] = withinSight(across, down).map((units) => units * metresPerUnit);
    sessionStorage.setItem('object', JSON.stringify([x, z]));
    draw();
    tellEngine();
  }

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
    moveTo(point.x, point.y);
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    const way = WAYS[event.key];
    if (!way) return;
    const step = KEY_STEP * (event.shiftKey ? 5 : 1);
    event.preventDefault();
    moveTo(x / metresPerUnit + way[0] * step, z / metresPerUnit + way[1] * step);
  }

  /** @param {{near: number, far: number}} reach */
  function setReach({ near, far }) {
    metresPerUnit = (far || PLAIN_REACH_M) / FAR_RING;
    pad.classList.toggle('is-flat', far === 0);
    for (const { name, circle, label } of rings) {
      const metres = name === 'far' ? far : near;
      const radius = metres / metresPerUnit;
      circle.setAttribute('r', String(radius));
      label.setAttribute('y', String(name === 'far' ? -radius - 4 : Math.max(radius, 6) + 10));
      label.textContent = far > 0 ? `${name} ${Number(metres.toFixed(2))} m` : '';
    }
    draw();
  }
  setReach({ near: 0, far: 0 });

  return {
    element: panel('Position', { tools: [readout] }, pad),
    tellEngine,
    /** @param {{near: number, far: number}} reach */
    setReach(reach) {
      flat.hidden = reach.far > 0;
      setReach(reach);
    },
  };
}
