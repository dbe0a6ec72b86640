// The game on screen: it takes gestures and the server's updates, and keeps every part drawn.

import { Camera } from "./camera.js";
import { hideCard, showCard } from "./card.js";
import { ask, closeDialogs, closeMenu, openMenu, tellInMenu } from "./dialogs.js";
import { announce, byId } from "./dom.js";
import { describe, Grid } from "./grid.js";
import { Header } from "./header.js";
import { covered, flagged, isNumber, Position } from "./position.js";
import { Taps } from "./taps.js";
import { Toolbar } from "./toolbar.js";
import { say } from "./words.js";

/** @import {Intent} from "./position.js" */
/** @import {Board, Command, Note, Tap, Update} from "./protocol.js" */

export class Game {
  grid = new Grid();
  toolbar = new Toolbar((action) => this.command(action));
  camera = new Camera(() => this.toolbar.drawZoom(this.camera));
  #header = new Header();
  #taps = new Taps();
  #send;
  /** @type {Position | undefined} */
  #position;
  /** @type {import("./grid.js").Press} */
  #press = { sunk: [] };
  /** @type {Note | undefined} */
  #note;
  /** @type {import("./protocol.js").LevelChoice[]} */
  #levels = [];
  /** The cell that was last played. */
  #origin = 0;
  /** A command is on its way, so a second press of its button sends nothing. */
  #commanding = false;

  /** @param {(message: Tap | Command) => boolean} send */
  constructor(send) {
    this.#send = send;
  }

  get board() {
    return this.#position?.board;
  }

  /** @param {Update} update */
  receive({ welcome, board, noGame, ack, done, note, question }) {
    const before = this.#position;
    const tap = ack ? this.#taps.answer(ack) : undefined;
    if (welcome || done) this.#commanding = false;
    if (welcome) this.#levels = welcome.levels;
    if (board) this.#receiveBoard(board, tap);
    // Choosing the daily that is already shown brings no fresh board.
    if (done && board && closeMenu()) this.#showLines();
    if (noGame) this.#leaveBoard();
    if (welcome) this.#taps.waiting.forEach(this.#send);
    if (question) void ask(question.text, question.yes).then((yes) => yes && this.#sendCommand(question.command));
    if (note && !(note.passing && tellInMenu(note.lines))) this.#showNote(note);
    this.#draw();
    if (tap && before && !note) this.#announce(tap, before.board);
  }

  /**
   * @param {Board} board
   * @param {Tap | undefined} tap
   */
  #receiveBoard(board, tap) {
    const before = this.board;
    const fresh = board.game !== before?.game;
    if (fresh) this.#taps.keepOnly(board.game);
    this.#position = new Position(board, this.#taps.waiting);
    this.#origin = tap?.cell ?? board.last?.[0] ?? this.#origin;
    byId("notice").hidden = true;
    const returning = byId("game").hidden;
    byId("game").hidden = false;
    this.#header.receive(board);
    this.toolbar.draw(board);
    if (fresh) {
      closeDialogs();
      this.toolbar.flagging = false;
      this.#origin = this.grid.cursor = Math.floor(board.rows / 2) * board.columns + Math.floor(board.columns / 2);
      this.layOut();
      this.grid.moveCursor(this.grid.cursor, true);
    }
    if (returning && !fresh) this.layOut();
    const moved = fresh || board.tiles !== before.tiles;
    if (fresh || board.state !== before.state || (moved && !this.#noteStillHelps(board))) this.dismissNote();
    if (fresh || String(board.lines) !== String(before.lines)) this.#showLines();
    if (!fresh && board.caption !== before.caption) announce(board.caption);
    if (!fresh && moved && board.duel && board.last) announce(board.last.map((cell) => this.#describe(cell)).join(" · "));
  }

  #leaveBoard() {
    this.#position = undefined;
    this.#taps.keepOnly(undefined);
    this.openMenu();
  }

  /**
   * A hint stays until all that it proved has been played.
   * @param {Board} board
   */
  #noteStillHelps({ tiles }) {
    const { safe = [], mines = [] } = this.#note ?? {};
    return safe.some((cell) => !isNumber(tiles[cell])) || mines.some((cell) => tiles[cell] === covered);
  }

  /** Says what the server has to say of the position. During play that passes by itself. */
  #showLines() {
    const board = this.board;
    if (!board?.lines) return;
    const blast = board.tiles.indexOf("X");
    showCard(board.lines, this.#heights([blast < 0 ? this.#origin : blast]), board.state === "running");
  }

  /** @param {Note} note */
  #showNote(note) {
    const cells = [...(note.safe ?? []), ...(note.mines ?? []), ...(note.clues ?? [])];
    if (cells.length) {
      this.camera.reveal(this.grid.placeOf(cells[0]));
      this.grid.moveCursor(cells[0], document.body.classList.contains("keys"));
    }
    this.#note = note.passing ? undefined : note;
    if (note.odds) this.toolbar.settling.begin(); // their button now hides them
    showCard(note.lines, this.#heights(cells.length ? cells : [this.#origin]), Boolean(note.passing || note.odds));
  }

  /** @param {number[]} cells */
  #heights(cells) {
    return this.board ? cells.map((cell) => this.camera.centreOf(this.grid.placeOf(cell)).y) : [];
  }

  /**
   * @param {Tap} tap
   * @param {Board} before
   */
  #announce(tap, before) {
    if (this.board?.state !== "running") return;
    const { tiles } = this.board;
    const Count = [...tiles].filter((tile, cell) => isNumber(tile) && !isNumber(before.tiles[cell])).length;
    const cell = this.#describe(tap.cell);
    announce(Count > 1 || tap.do === "chord" ? say("web.opened", { Cell: cell, Count }) : cell);
  }

  /** @param {number} cell */
  #describe(cell) {
    return this.#position ? this.#position.name(cell) + say("web.comma") + describe(this.#position.board.tiles[cell]) : "";
  }

  #draw() {
    if (!this.board) return;
    this.#position = new Position(this.board, this.#taps.waiting);
    this.grid.draw(this.#position, this.#press, this.#note, this.#origin);
    this.#header.draw(this.#position, this.#press.sunk.length > 0);
    this.grid.element.setAttribute("data-waiting", String(this.#taps.waiting.length));
  }

  layOut() {
    if (!this.board || byId("game").hidden) return;
    this.grid.build(this.board, this.camera.fit(this.board));
    this.#draw();
  }

  toggleZoom() {
    this.camera.zoomBy(this.camera.zoomed ? 0 : 1.8, this.camera.centreOf(this.grid.placeOf(this.#origin)));
  }

  /** The odds stay on the board when their card is closed. */
  closeCard() {
    if (this.#note?.odds) hideCard();
    else this.dismissNote();
  }

  dismissNote() {
    this.#note = undefined;
    hideCard();
    this.#draw();
  }

  openMenu() {
    openMenu(this.board, this.#levels, (command) => this.#sendCommand(command));
  }

  /** The face repeats a game that is over. It asks first which game should follow one that is not. */
  pressFace() {
    if (!this.toolbar.settling.over) return;
    if (this.board?.actions?.includes("again")) this.command("again");
    else this.openMenu();
  }

  /** @param {string} action */
  command(action) {
    if (action === "menu") this.openMenu();
    else if (action === "odds" && this.#note?.odds) this.dismissNote();
    else if (this.board?.actions?.includes(action)) this.#sendCommand({ do: action, game: this.board.game });
  }

  /** @param {Command} command */
  #sendCommand(command) {
    if (this.#commanding) return;
    this.#commanding = this.#send(command);
    if (!this.#commanding) this.receive({ note: { lines: [say("web.not-connected")], passing: true } });
  }

  /**
   * @param {number} cell
   * @param {boolean} [long]
   * @returns {Intent}
   */
  intentAt(cell, long = false) {
    const tile = this.#position?.tiles[cell] ?? covered;
    if (this.board?.duel || isNumber(tile)) return "open";
    // Nobody means to open what a hint or an undo has marked as a mine.
    if (tile === covered && this.board?.mines?.includes(cell)) return "flag";
    return this.toolbar.flagging === long ? "open" : "flag";
  }

  /**
   * @param {Intent} intent
   * @param {number} cell
   * @param {boolean} [long]
   */
  press(intent, cell, long = false) {
    const position = this.#position;
    if (position?.board.state !== "running" || position.board.barred) return;
    const acts = long && position.moveFor(intent, cell) !== undefined;
    const toggles = acts && intent === "flag";
    this.#press = { sunk: toggles ? [] : position.pressedBy(intent, cell), held: acts ? cell : undefined, toggled: toggles ? cell : undefined };
    if (acts && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(12);
    this.#draw();
  }

  release() {
    if (!this.#press.sunk.length && this.#press.held === undefined) return;
    this.#press = { sunk: [] };
    this.#draw();
  }

  /**
   * @param {Intent} intent
   * @param {number} cell
   */
  play(intent, cell) {
    const position = this.#position;
    const move = position?.moveFor(intent, cell);
    if (!position) return;
    if (!move || this.#taps.full) return this.#explainIdle(position, intent, cell);
    this.#press = { sunk: [] };
    this.#origin = cell;
    this.#send(this.#taps.add(position.board.game, move, cell, move === "open" && position.opensSafely));
    this.#draw();
  }

  /**
   * Says why a gesture did nothing. Where the eye has seen the cells sink and rise, only a screen reader is told.
   * @param {Position} position
   * @param {Intent} intent
   * @param {number} cell
   */
  #explainIdle(position, intent, cell) {
    const tile = position.tiles[cell];
    const Cell = position.name(cell);
    if (this.#taps.full) this.#showNote({ lines: [say("web.not-connected")], passing: true });
    else if (position.board.state !== "running") this.#showLines();
    else if (position.board.barred) this.#showNote({ lines: [position.board.caption], passing: true });
    else if (tile === flagged && intent === "open") announce(say("web.is-flagged", { Cell }));
    else if (isNumber(tile) && intent !== "flag") announce(say("web.no-chord", { Cell, Shows: tile, Flags: position.flagsAround(cell) }));
  }
}
