/**
 * Why a call failed. A load's are the reasons of its `refused` notice.
 * @typedef {'argument' | 'unknown' | 'full' | 'memory' | 'read' | 'not_a_bank' | 'version'
 *   | 'damaged' | 'unsupported' | 'closed' | 'crashed' | 'budget' | 'unreadable'} ErrorCode
 */

/** A failure that a correct program can meet. A value of the wrong type is a TypeError instead. */
export class EarshotError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = 'EarshotError';
    this.code = code;
  }
}

/**
 * An error's class does not survive postMessage, so these two carry it as data.
 * @internal
 * @param {unknown} error
 * @returns {{code: ErrorCode, message: string}}
 */
export function failureOf(error) {
  return error instanceof EarshotError
    ? { code: error.code, message: error.message }
    : { code: 'crashed', message: String(error) };
}

/**
 * @internal
 * @param {{code: ErrorCode, message: string}} failure
 */
export function errorOf({ code, message }) {
  return new EarshotError(code, message);
}
