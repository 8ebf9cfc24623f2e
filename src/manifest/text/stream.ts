// A text that arrives in pieces, read from one landmark to the next without ever being whole.

/** No landmark is longer, so one that two pieces share is still found. */
const LONGEST_LANDMARK = 64;

export class TextStream {
  /** The line that reading has reached, counted from 1. */
  line = 1;
  private held = "";
  private ended = false;
  private readonly pieces: AsyncIterator<string>;

  constructor(pieces: AsyncIterable<string>) {
    this.pieces = pieces[Symbol.asyncIterator]();
  }

  /** What comes next, without reading it. Empty at the end. */
  async peek(): Promise<string> {
    while (this.held.length < LONGEST_LANDMARK && !this.ended) await this.fetch();
    return this.held.slice(0, LONGEST_LANDMARK);
  }

  /**
   * Reads through the line break that the landmark starts with, or to the end. `onLine` gets each line's start, with
   * the text around it, before the piece that holds it is yielded.
   */
  async *until(landmark: RegExp, onLine?: (text: string, start: number) => void): AsyncGenerator<string> {
    for (;;) {
      const { held, ended } = this;
      const found = held.search(landmark);
      const end = found >= 0 ? found + 1 : held.length - (ended ? 0 : LONGEST_LANDMARK);
      for (let at = held.indexOf("\n"); at >= 0 && at < end; at = held.indexOf("\n", at + 1)) {
        this.line++;
        onLine?.(held, at + 1);
      }
      if (end > 0) {
        this.held = held.slice(end);
        yield held.slice(0, end);
      }
      if (found >= 0 || ended) return;
      await this.fetch();
    }
  }

  private async fetch(): Promise<void> {
    const { done, value } = await this.pieces.next();
    if (done) this.ended = true;
    else this.held += value;
  }
}
