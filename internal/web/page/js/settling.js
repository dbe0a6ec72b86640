// The second half of a double tap must not land on whatever the first half brought up or uncovered.

const settlingTime = 400;

export class Settling {
  #since = -Infinity;

  begin() {
    this.#since = performance.now();
  }

  get over() {
    return performance.now() - this.#since >= settlingTime;
  }
}

/** Begins whenever a dialog opens or closes. */
export const dialogs = new Settling();
