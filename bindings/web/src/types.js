// The API's plain data. Names are as the project has them, and an event's numeric `id` works too.

/** @import { GameObject, Play } from './handles.js' */

/**
 * @typedef {object} OpenOptions
 * @property {string | URL | Blob} bank Fetched in ranges, as its media is needed.
 * @property {AudioContext} [context] At any rate. By default Earshot makes one, and closes it.
 * @property {AudioNode | null} [destination] By default the context's. With null, connect `output`.
 * @property {HeadersInit} [headers] Sent with each request for the bank.
 * @property {RequestCredentials} [credentials] Likewise.
 * @property {number} [timeoutSeconds] How long a request may bring nothing. Default: 10.
 * @property {number} [memoryBytes] The budget for media, in place of the project's `memory`.
 * @property {number} [objects] Alive at once. Default: 4,096.
 * @property {number} [commands] On their way, or waiting for their frame. Default: 4,096.
 * @property {number | bigint} [seed] Decides every random choice. Default: 0.
 * @property {boolean} [simd] False mixes with the plain kernels, to the same samples.
 */

/** @typedef {string | number} Name */
/** @typedef {{x: number, y: number, z: number} | ArrayLike<number>} Vector Metres, right-handed. */
/** @typedef {'linear' | 'power' | 'smooth' | 'decibels'} Shape */
/** @typedef {'mixed' | 'heard' | 'draw'} TimeKind */
/** @typedef {'audio' | 'input' | 'video'} Offset */
/** @typedef {{frame?: number}} When On the engine's clock, at 48 kHz. By default, now. */
/** @typedef {When & {on?: GameObject}} OnObject */
/** @typedef {When & {fadeSeconds?: number, shape?: Shape}} Fade */
/** @typedef {When & {volumeDb?: number, pitchSemitones?: number}} Tuning */
/** @typedef {When & {forward?: Vector, velocity?: Vector}} Motion */

/**
 * @typedef {OnObject & Fade & Tuning & {as?: string, fromSeconds?: number, loop?: boolean,
 *   sync?: 'now' | 'beat' | 'bar', distance?: [nearMetres: number, farMetres: number]}} PlayOptions
 */

/**
 * A play; the plays on an object; those of an event or with an `as` name; or those that fit.
 * @typedef {Play | GameObject | Name
 *   | {event?: Name, as?: string, bus?: string, on?: GameObject}} Target
 */

/**
 * @typedef {'finished' | 'stopped' | 'stolen' | 'no_case' | 'late' | 'budget' | 'instances'
 *   | 'unknown' | 'unreadable' | 'damaged' | 'not_loaded' | 'objects' | 'limit' | 'cooldown'
 *   | 'voices' | 'inaudible' | 'unregistered' | 'full' | 'crashed'} Reason
 */

/** @typedef {{play: Play, event: string}} OfPlay */
/** @typedef {{type: 'end' | 'refused', reason: Reason, frame: number}} Outcome */

/**
 * @typedef {OfPlay & {index: number, key: string, data: string, isOpen: boolean, dueFrame: number,
 *   lengthFrames: number, lateFrames: number}} OfCue
 */

/**
 * What each type of notice has, beside `type` and `frame`.
 * @typedef {object} NoticeFields
 * @property {OfPlay & {file: string}} start
 * @property {OfPlay & {reason: Reason}} end
 * @property {Partial<OfPlay> & {what?: string, reason: Reason}} refused Of a play, or of a load.
 * @property {OfPlay & {file?: string, reason: Reason}} skipped
 * @property {OfPlay & {file: string}} underrun
 * @property {OfPlay & {reason: Reason}} virtual
 * @property {OfPlay} real
 * @property {OfPlay & {bar: number, beat: number}} beat
 * @property {OfCue} cue_soon
 * @property {OfCue} cue
 * @property {OfCue} cue_end
 * @property {{file: string, bytes: number}} load
 * @property {{file: string, bytes: number}} unload
 * @property {{what: string}} loaded
 * @property {{reason: Reason, file?: string, what?: string, message: string}} error
 * @property {Report} report
 */

/**
 * @template {keyof NoticeFields} Type
 * @typedef {{type: Type, frame: number} & NoticeFields[Type]} Notice
 */

/**
 * @typedef {object} Report
 * @property {string[]} resident The files in memory.
 * @property {string[]} playing The event of each play that is not paused.
 * @property {number} mediaBytes
 * @property {number} realVoices
 * @property {number} virtualVoices
 */

/**
 * @typedef {object} Position
 * @property {'gone' | 'waiting' | 'playing' | 'virtual' | 'paused' | 'stopping'} status
 * @property {number} playSeconds As `seek` counts.
 * @property {number} songSeconds Within the current item. Negative in a count-in.
 * @property {number} speed Song seconds in each second.
 * @property {number} bpm This and the rest are 0 without a tempo.
 * @property {number} beats Since bar 1, beat 1, with the fraction.
 * @property {number} bar
 * @property {number} beat
 * @property {number} beatsPerBar
 */

/**
 * @typedef {object} CueMatch
 * @property {number} index
 * @property {string} key
 * @property {string} data
 * @property {number} atSeconds
 * @property {number} lengthSeconds Infinity for an open cue.
 * @property {number} errorSeconds The time asked about, less `atSeconds`: negative is early.
 */

/**
 * @typedef {object} TapEstimate
 * @property {number} offsetSeconds How late the player taps.
 * @property {number} uncertaintySeconds
 * @property {number} spreadSeconds
 * @property {number} tapsUsed
 * @property {boolean} isReliable
 */

/**
 * @typedef {object} Stats
 * @property {number} frame The next to be mixed.
 * @property {number} instances
 * @property {number} paused
 * @property {number} realVoices
 * @property {number} virtualVoices
 * @property {number} loadsPending
 * @property {number} mediaBytes
 * @property {number} droppedNotices
 * @property {boolean} isSounding
 * @property {boolean} usesSimd
 */

/** @typedef {{peak: [number, number], rms: [number, number]}} Meter Amplitudes, left and right. */
/** @typedef {{path: string, bytes: number, streams: boolean, resident: boolean}} FileInfo */

export {};
