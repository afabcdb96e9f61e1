// An AudioWorklet that keeps what it is given, and sends it when asked.
/* global AudioWorkletProcessor, registerProcessor */

registerProcessor(
  'recorder',
  class extends AudioWorkletProcessor {
    #blocks = [];

    constructor() {
      super();
      this.port.onmessage = () => this.port.postMessage(this.#blocks.splice(0));
    }

    process([[left = new Float32Array(128), right = left]]) {
      this.#blocks.push([left.slice(), right.slice()]);
      return true;
    }
  },
);
