// What the page and the server say to each other. protocol.go is the other half.

/** @typedef {"open" | "flag" | "unflag" | "chord"} Move */

/**
 * A move on a cell, counted in reading order. The server plays each stream's numbers once.
 * @typedef {{do: Move, game: string, seen?: number, cell: number, stream: number, seq: number, firstOpen?: boolean}} Tap
 */

/**
 * The first message on a socket.
 * @typedef {{link?: string, pass?: string, code?: string, instance?: string}} Credentials
 */

/** @typedef {{do: string, game?: string, level?: string, board?: string, pattern?: string, confirmed?: boolean, giveUp?: string, step?: number, pass?: string}} Command */

/**
 * @typedef {object} Duel
 * @property {string[]} names
 * @property {number[][]} claims the mines that each seat has found
 * @property {number} turn
 * @property {number} own the player's own seat
 */

/**
 * @typedef {object} Board
 * @property {string} game
 * @property {string} level
 * @property {number} columns
 * @property {number} rows
 * @property {number} minesLeft
 * @property {number} [steps] how many moves have been made
 * @property {string} tiles one character a cell, as in position text
 * @property {"waiting" | "running" | "won" | "lost"} state
 * @property {number} clock milliseconds on the clock
 * @property {boolean} [ticking]
 * @property {number} [deadline] what the clock will read when time is up
 * @property {string} caption
 * @property {string[]} [lines] what to tell the player about this position
 * @property {number[]} [frame] the cells that they name
 * @property {string[]} [actions] the commands on offer
 * @property {number} [lives]
 * @property {Duel} [duel]
 * @property {boolean} [racing] standings will follow
 * @property {boolean} [safeStart] the first open is still to come, and will be safe
 * @property {boolean} [barred] it is not this player's move
 * @property {number[]} [last] the cells of someone else's last turn
 * @property {number[]} [fresh] what the bot has just played
 * @property {number[]} [lead] two opposite corners of a part that holds something to prove
 * @property {number[]} [leadCells] that part's cells
 * @property {number[]} [pencilled] the player's marks on a puzzle
 * @property {number[]} [safe] what hints or an undo have told of
 * @property {number[]} [mines]
 */

/**
 * A hint, the odds, the reason for a loss, or a refusal.
 * @typedef {object} Note
 * @property {string[]} lines
 * @property {boolean} [brief] it goes with the next move, whatever it marks
 * @property {boolean} [passing] it needs no dismissing
 * @property {number[]} [safe]
 * @property {number[]} [mines]
 * @property {number[]} [clues]
 * @property {number[]} [frame] cells that must be in view, with all that lies between them
 * @property {number[]} [odds] each cell's chance of a mine, in thousandths
 */

/** @typedef {{level: string, name: string, detail: string}} LevelChoice */

/** @typedef {{board: string, name: string, detail: string, chosen?: boolean}} KindChoice */

/** @typedef {{name: string, language: string, theme: string, levels: LevelChoice[], kinds: KindChoice[], accessToken?: string}} Welcome */

/**
 * Asks whether to send a command that has a price.
 * @typedef {{text: string, answers: {label: string, command: Command}[]}} Question
 */

/**
 * A finished game. It has a frame for the position before each step, and one for the end. Each lists the cells that changed.
 * @typedef {object} Review
 * @property {string[]} summary
 * @property {number[]} [frame] the cells that it names
 * @property {{at: number, moved?: number[], cells: number[], tiles: string}[]} frames
 * @property {{step: number, cell: number, tiles: string, note: Note, canTry?: boolean, fault?: boolean}[]} moments
 * @property {number} [step] where it opens, if not at its summary
 * @property {boolean} [canPractise]
 * @property {{label: string, command: Command}} [drill] offers the pattern that cost the game
 */

/**
 * @typedef {object} Update
 * @property {Review} [review]
 * @property {Command} [wayBack] leads from this board to the review that it came from
 * @property {{step: number, odds: number[]}} [pastOdds]
 * @property {Welcome} [welcome]
 * @property {string} [pass] what to sign in with from now on
 * @property {Board} [board]
 * @property {boolean} [noGame] there is no board to show
 * @property {number} [ack] the tap that this answers
 * @property {boolean} [done] this answers a command
 * @property {Note} [note]
 * @property {Question} [question]
 * @property {string} [standings] those of the race that the game is part of
 */

/**
 * What the server writes into the page.
 * @typedef {object} Setup
 * @property {Record<string, Record<string, string>>} words by language, then key
 * @property {string} [clientId] set where the page may run as an Activity
 */

export {};
