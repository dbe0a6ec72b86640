// The game on screen: it takes gestures and the server's updates, and keeps every part drawn.

import { Camera } from "./camera.js";
import { Card } from "./card.js";
import { ask, closeDialogs, closeMenu, openMenu, tellInMenu } from "./dialogs.js";
import { announce, byId } from "./dom.js";
import { describe, Grid } from "./grid.js";
import { Header } from "./header.js";
import { covered, flagged, isNumber, Position } from "./position.js";
import { Taps } from "./taps.js";
import { Timeline } from "./timeline.js";
import { Toolbar } from "./toolbar.js";
import { say } from "./words.js";

/** @import {Intent} from "./position.js" */
/** @import {Board, Command, Note, Tap, Update} from "./protocol.js" */

export class Game {
  grid = new Grid();
  toolbar = new Toolbar((action) => this.command(action));
  camera = new Camera(() => this.toolbar.drawZoom(this.camera));
  #card = new Card(this.camera);
  #header = new Header();
  #taps = new Taps();
  #timeline = new Timeline({
    show: (board, note) => this.#showPast(board, note),
    send: (command) => this.#sendCommand(command),
    leave: (board) => {
      this.#showPast(board, undefined);
      this.layOut(true);
    },
  });
  #send;
  /** @type {Position | undefined} */
  #position;
  /** @type {import("./grid.js").Press} */
  #press = { sunk: [] };
  /** @type {Note | undefined} */
  #note;
  /** @type {Pick<import("./protocol.js").Welcome, "levels" | "kinds">} */
  #offered = { levels: [], kinds: [] };
  /** The cell that was last played. */
  #origin = 0;
  /** The command that is on its way, so that a second press of its button sends nothing. */
  #commanding = "";
  /** What was played while a fresh board was on its way. @type {{intent: Intent, cell: number}[]} */
  #early = [];

  /** @param {(message: Tap | Command) => boolean} send */
  constructor(send) {
    this.#send = send;
  }

  get board() {
    return this.#position?.board;
  }

  get playing() {
    return this.board?.state === "running" || this.#restarting;
  }

  get untouched() {
    return this.#restarting || Boolean(this.#position?.opensSafely);
  }

  get #restarting() {
    return this.#commanding === "restart" || this.#commanding === "again";
  }

  /** @param {Update} update */
  receive({ welcome, board, noGame, ack, done, note, question, standings, review, pastOdds }) {
    if (board || noGame) this.#timeline.close();
    const before = this.#position;
    const tap = ack ? this.#taps.answer(ack) : undefined;
    if (welcome || done) this.#commanding = "";
    if (welcome) {
      this.#offered = welcome;
      this.#header.name = welcome.name;
      byId("signed-in").textContent = say("web.signed-in", { Name: welcome.name });
    }
    if (board) this.#receiveBoard(board, tap);
    if (standings) this.#header.showStandings(standings);
    if (!this.#commanding) this.#playEarly(before?.board);
    // Choosing the daily that is already shown brings no fresh board.
    if (done && board && closeMenu()) this.#showLines();
    if (noGame) this.#leaveBoard();
    if (welcome) this.#taps.waiting.forEach(this.#send);
    if (question) void ask(question.text, question.answers.map(({ label }) => label)).then((i) => i >= 0 && this.#sendCommand(question.answers[i].command));
    if (note && !(note.passing && tellInMenu(note.lines))) this.#showNote(note);
    if (review) this.#openReview(review);
    if (pastOdds) this.#timeline.receiveOdds(pastOdds);
    this.#draw();
    if (tap && before && !note) this.#announce(tap, before.board);
  }

  /**
   * Plays on the fresh board what was meant for it. If none has come, a question or a refusal has.
   * @param {Board | undefined} old
   */
  #playEarly(old) {
    const board = this.board;
    const isFresh = board?.safeStart && board.game !== old?.game && board.tiles.length === old?.tiles.length;
    for (const { intent, cell } of this.#early.splice(0)) if (isFresh) this.play(intent, cell);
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
    byId("standings").hidden = !board.racing;
    byId("game").classList.toggle("over", board.state !== "running");
    if (fresh) {
      closeDialogs();
      this.#header.showStandings("");
      this.toolbar.flagging = false;
      this.#origin = Math.floor(board.rows / 2) * board.columns + Math.floor(board.columns / 2);
      // A restart leaves the cursor where the player has it.
      if (board.tiles.length !== before?.tiles.length || !board.safeStart) this.grid.cursor = this.#origin;
    }
    if (fresh || returning || (board.racing && board.state !== before.state)) this.layOut(!fresh);
    // A button that has gone takes the focus with it.
    if (fresh || document.activeElement === document.body) this.grid.moveCursor(this.grid.cursor, true);
    const moved = fresh || board.tiles !== before.tiles;
    if (fresh || board.state !== before.state) this.dismissNote();
    else if (moved && !this.#noteStillHelps(board)) this.#outliveNote();
    if (fresh || String(board.lines) !== String(before.lines)) this.#showLines();
    if (board.lead && (fresh || (moved && board.fresh) || before.safeStart)) this.#frame(board.lead);
    if (!fresh && board.caption !== before.caption) announce(board.caption);
    if (!fresh && moved && board.duel && board.last) announce(board.last.map((cell) => this.#describe(cell)).join(" · "));
  }

  /** @param {import("./protocol.js").Review} review */
  #openReview(review) {
    this.#timeline.close();
    if (!this.board) return;
    this.dismissNote();
    byId("game").classList.add("reviewing");
    this.layOut(true);
    this.#timeline.open(review, this.board);
  }

  /**
   * @param {Board} board
   * @param {Note | undefined} note its marks alone are shown
   */
  #showPast(board, note) {
    this.#position = new Position(board, []);
    this.#note = note;
    this.#header.receive(board);
    if (note?.frame) this.#frame(note.frame);
    else if (board.last?.length) this.camera.reveal(this.grid.placeOf(board.last[0]));
    this.#draw();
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
    const { safe = [], mines = [], brief } = this.#note ?? {};
    if (brief) return false;
    return safe.some((cell) => !isNumber(tiles[cell])) || mines.some((cell) => tiles[cell] === covered);
  }

  /** Says what the server has to say of the position. During play that passes by itself. */
  #showLines() {
    const board = this.board;
    if (!board?.lines || this.#timeline.isOpen) return;
    this.#card.show(board.lines, board.state === "running");
    const blast = board.tiles.indexOf("X");
    if (blast >= 0) this.camera.reveal(this.grid.placeOf(blast));
  }

  /** @param {Note} note */
  #showNote(note) {
    const [first] = [...(note.safe ?? []), ...(note.mines ?? []), ...(note.clues ?? [])];
    if (first !== undefined) this.grid.moveCursor(first, document.body.classList.contains("keys"));
    if (!this.#timeline.isOpen) this.#note = note.passing ? undefined : note;
    this.#card.show(note.lines, Boolean(note.passing || note.odds));
    if (note.frame) this.#frame(note.frame);
  }

  /** @param {number[]} corners */
  #frame([first, last]) {
    this.camera.frame(this.grid.placeOf(first), this.grid.placeOf(last));
  }

  /** Drops a note's marks. Its card stays if the board would otherwise grow under a finger. */
  #outliveNote() {
    this.#note = undefined;
    if (!this.#card.crowding) this.#card.hide();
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

  /** @param {boolean} keepZoom */
  layOut(keepZoom) {
    if (!this.board || byId("game").hidden) return;
    this.grid.build(this.board, this.camera.fit(this.board, keepZoom));
    this.#card.place();
    this.#draw();
  }

  toggleZoom() {
    this.camera.zoomBy(this.camera.zoomed ? 0 : 1.8, this.camera.centreOf(this.grid.placeOf(this.#origin)));
  }

  /** The odds stay on the board when their card is closed. */
  closeCard() {
    if (this.#note?.odds) this.#card.hide();
    else this.dismissNote();
  }

  dismissNote() {
    this.#note = undefined;
    this.#card.hide();
    this.#draw();
  }

  openMenu() {
    openMenu(this.board, this.#offered, (command) => this.#sendCommand(command));
  }

  /** The face deals the same kind of game again. Where there is no such thing, it offers the others. */
  pressFace() {
    const repeat = this.board?.actions?.find((action) => ["again", "restart", "puzzle"].includes(action));
    this.command(repeat ?? "menu");
  }

  /** @param {string} action */
  command(action) {
    if (action === "menu") this.openMenu();
    else if (action === "odds" && this.#note?.odds) this.dismissNote();
    else if (this.board?.actions?.includes(action)) this.#sendCommand({ do: action, game: this.board.game });
  }

  /** @param {Command} command */
  #sendCommand(command) {
    if (this.#commanding === command.do) return;
    if (this.#send(command)) this.#commanding = command.do;
    else this.receive({ note: { lines: [say("web.not-connected")], passing: true } });
  }

  /**
   * @param {number} cell
   * @param {boolean} [long]
   * @returns {Intent}
   */
  intentAt(cell, long = false) {
    if (this.#restarting) return long ? "flag" : "open";
    const tile = this.#position?.tiles[cell] ?? covered;
    if (!this.board?.actions?.includes("flag") || isNumber(tile)) return "open";
    // Nobody means to open what a hint or an undo has marked as a mine.
    if (tile === covered && this.board?.mines?.includes(cell)) return "flag";
    if (tile === flagged && this.board?.safe?.includes(cell)) return "flag"; // which removes a flag that is known to be wrong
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
    if (this.#restarting) return void this.#early.push({ intent, cell });
    const position = this.#position;
    const move = position?.moveFor(intent, cell);
    if (!position) return;
    if (!move || this.#taps.full) return this.#explainIdle(position, intent, cell);
    this.#press = { sunk: [] };
    this.#origin = cell;
    this.#send(this.#taps.add(position.board, move, cell, move === "open" && position.opensSafely));
    this.#draw();
  }

  /**
   * Says why a gesture did nothing. Where the eye has seen the cells sink and rise, or a flag stay, only a screen reader is told.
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
