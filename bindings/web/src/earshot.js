// Earshot for the web. docs/web.md is the guide.

export { open } from './open.js';
export { Earshot } from './engine.js';
export { EarshotError } from './errors.js';
export { GameObject, Play } from './handles.js';
export * from './types.js';
