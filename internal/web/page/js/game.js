// The game on screen: it takes gestures and the server's updates, and keeps every part drawn.

import { Camera } from "./camera.js";
import { Card } from "./card.js";
import { ask, closeDialogs, closeMenu, openMenu, tellInMenu } from "./dialogs.js";
import { announce, byId } from "./dom.js";
import { noteCell, noteChange } from "./doubletap.js";
import { describe, Grid } from "./grid.js";
import { Header } from "./header.js";
import { recall, remember } from "./memory.js";
import { covered, flagged, isNumber, pencilled, Position } from "./position.js";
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
  #card = new Card(this.camera, () => this.#closeCard());
  header = new Header();
  #taps = new Taps();
  #timeline = new Timeline({
    show: (board, note) => this.#showPast(board, note),
    send: (command) => this.#sendCommand(command),
    enter: () => this.layOut(true),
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
  /** The cells that the text on screen names. @type {number[] | undefined} */
  #named;
  /** What leads from a key moment that is being tried to its review. @type {Command | null} */
  #wayBack = JSON.parse(recall("sessionStorage", "way-back") ?? "null");
  /** The cell that was last played. */
  #origin = 0;
  /** The command that is on its way, so that a second press of its button sends nothing. */
  #commanding = "";
  /** What was played while a fresh board was on its way. @type {{intent: Intent, cell: number}[]} */
  #early = [];
  /** How the switch stood before a restart set it to Dig, in case none comes of it. */
  #wasFlagging = false;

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
  receive({ welcome, board, noGame, ack, done, note, question, standings, review, pastOdds, wayBack }) {
    if (board || noGame) this.#timeline.close();
    const before = this.#position, pose = this.camera.pose;
    const tap = ack ? this.#taps.answer(ack) : undefined;
    const fresh = Boolean(board && board.game !== before?.board.game);
    const midPlay = !fresh && !done;
    if (fresh && !this.#restarting) this.toolbar.flagging = false;
    if (welcome || done) {
      if (this.#restarting && !fresh) this.toolbar.flagging ||= this.#wasFlagging;
      this.#commanding = "";
    }
    if (wayBack) remember("sessionStorage", "way-back", JSON.stringify((this.#wayBack = wayBack)));
    if (welcome) {
      if (byId("card-text").textContent === say("web.not-connected")) this.#dropNote(true);
      this.#offered = welcome;
      this.header.name = welcome.name;
      byId("signed-in").textContent = say("web.signed-in", { Name: welcome.name });
    }
    if (board) this.#receiveBoard(board, tap, midPlay);
    if (standings) this.header.showStandings(standings);
    if (!this.#commanding) this.#playEarly(before?.board);
    // Choosing the daily that is already shown brings no fresh board.
    if (done && board && closeMenu()) this.#showLines(false);
    if (noGame) this.#leaveBoard();
    if (welcome) this.#taps.waiting.forEach(this.#send);
    if (question) void ask(question.text, question.answers.map(({ label }) => label)).then((i) => i >= 0 && this.#sendCommand(question.answers[i].command));
    if (note && !(note.passing && tellInMenu(note.lines))) this.#showNote(note, midPlay);
    if (review) this.#openReview(review);
    if (pastOdds) this.#timeline.receiveOdds(pastOdds);
    this.#draw();
    // A puzzle can take longer to come than a second tap does, and its first move is not sure to be safe.
    const unseen = fresh && (before || done) && !board?.safeStart;
    if (unseen || (midPlay && this.camera.pose !== pose)) noteChange(byId("stage"));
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
   * @param {boolean} midPlay no button has asked for it
   */
  #receiveBoard(board, tap, midPlay) {
    const before = this.board;
    const fresh = board.game !== before?.game;
    if (fresh) this.#taps.keepOnly(board.game);
    this.#position = new Position(board, this.#taps.waiting);
    this.#origin = tap?.cell ?? board.last?.[0] ?? this.#origin;
    byId("notice").hidden = true;
    const returning = byId("game").hidden;
    byId("game").hidden = false;
    this.header.receive(board);
    this.toolbar.draw(board);
    byId("way-back").hidden = this.#wayBack?.game !== board.game;
    byId("face").hidden = !byId("way-back").hidden;
    byId("game").classList.toggle("racing", Boolean(board.racing));
    byId("game").classList.toggle("over", board.state !== "running");
    if (fresh) {
      closeDialogs();
      this.header.showStandings("");
      this.#origin = Math.floor(board.rows / 2) * board.columns + Math.floor(board.columns / 2);
      // A restart leaves the cursor where the player has it.
      if (board.tiles.length !== before?.tiles.length || !board.safeStart) this.grid.cursor = this.#origin;
    }
    if (fresh || board.state !== before.state) this.#dropNote(false);
    if (fresh || returning || !this.camera.fitsStage) this.layOut(!fresh);
    // A button that has gone takes the focus with it.
    if (fresh || document.activeElement === document.body) this.grid.moveCursor(this.grid.cursor, true);
    const moved = fresh || board.tiles !== before.tiles;
    if (!fresh && moved && !this.#noteStillHelps(board, before)) this.#dropNote(midPlay);
    // A teammate's move must not turn the board away from where the player is working.
    const mayTurn = fresh || !board.last || board.state !== "running";
    if (fresh || String(board.lines) !== String(before.lines)) this.#showLines(midPlay && board.state === "running", mayTurn);
    const opened = fresh || board.tiles.replace(/\D/g, "").length > before.tiles.replace(/\D/g, "").length;
    if (board.lead && opened && mayTurn) this.#frame(board.lead);
    if (!fresh && board.caption !== before.caption) announce(board.caption);
    if (!fresh && moved && board.duel && board.last) announce(board.last.map((cell) => this.#describe(cell)).join(" · "));
  }

  /** @param {import("./protocol.js").Review} review */
  #openReview(review) {
    this.#timeline.close();
    if (!this.board) return;
    this.dismissNote();
    this.#timeline.open(review, this.board);
  }

  /**
   * @param {Board} board
   * @param {Note | undefined} note its marks alone are shown
   */
  #showPast(board, note) {
    this.#position = new Position(board, []);
    this.#note = note;
    this.#named = note?.frame;
    this.header.receive(board);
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
   * A hint stays while the player is following it, and has more of it to play. Not everyone flags, so its safe cells come first.
   * @param {Board} board
   * @param {Board} before
   */
  #noteStillHelps({ tiles, last }, before) {
    const { safe = [], mines = [], brief } = this.#note ?? {};
    const wentElsewhere = !last && [...safe, ...mines].every((cell) => tiles[cell] === before.tiles[cell]);
    if (brief || wentElsewhere) return false;
    return safe.length ? safe.some((cell) => !isNumber(tiles[cell])) : mines.some((cell) => tiles[cell] === covered);
  }

  /**
   * Says what the server has to say of the position. During play that passes by itself.
   * @param {boolean} midPlay
   */
  #showLines(midPlay, mayTurn = true) {
    const board = this.board;
    if (!board?.lines || this.#timeline.isOpen) return;
    this.#card.show(board.lines, board.state === "running", midPlay);
    this.#frame((this.#named = mayTurn ? board.frame : undefined));
  }

  /**
   * @param {Note} note
   * @param {boolean} midPlay
   */
  #showNote(note, midPlay) {
    const [first] = [...(note.safe ?? []), ...(note.mines ?? []), ...(note.clues ?? [])];
    if (first !== undefined) this.grid.moveCursor(first, document.body.classList.contains("keys"));
    if (!this.#timeline.isOpen) this.#note = note.passing ? undefined : note;
    this.#card.show(note.lines, Boolean(note.passing || note.odds), midPlay);
    this.#frame((this.#named = note.frame));
  }

  /** @param {number[] | undefined} cells */
  #frame(cells) {
    if (cells) this.camera.frame(cells.map((cell) => this.grid.placeOf(cell)));
  }

  /** @param {boolean} midPlay */
  #dropNote(midPlay) {
    this.#note = undefined;
    this.#card.hide(midPlay);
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
    this.header.draw(this.#position, this.#press.sunk.length > 0);
    this.grid.element.setAttribute("data-waiting", String(this.#taps.waiting.length));
  }

  /** @param {boolean} keepZoom */
  layOut(keepZoom) {
    if (!this.board || byId("game").hidden) return;
    this.#card.withdraw();
    this.grid.build(this.board, this.camera.fit(this.board, keepZoom, () => this.header.fit()));
    this.#card.place(false);
    if (this.#card.shown || this.#timeline.isOpen) this.#frame(this.#named);
    this.#draw();
  }

  toggleZoom() {
    this.camera.zoomBy(this.camera.zoomed || this.camera.shrunk ? 0 : 1.8, this.camera.centreOf(this.grid.placeOf(this.#origin)));
  }

  /** The odds stay on the board when their card is closed. */
  #closeCard() {
    if (this.#note?.odds) this.#card.hide(false);
    else this.dismissNote();
  }

  dismissNote() {
    this.#dropNote(false);
    this.#draw();
  }

  goBack() {
    if (this.#wayBack) this.#sendCommand(this.#wayBack);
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
    if (this.#commanding === command.do) {
      // The board that is on its way will do for a second restart too.
      this.#early = [];
    } else if (this.#send(command)) {
      this.#commanding = command.do;
      this.#wasFlagging = this.toolbar.flagging;
    } else {
      return this.receive({ note: { lines: [say("web.not-connected")], passing: true } });
    }
    if (this.#restarting) this.toolbar.flagging = false;
  }

  /**
   * @param {number} cell
   * @param {boolean} [long]
   * @returns {Intent}
   */
  intentAt(cell, long = false) {
    const bySwitch = this.toolbar.flagging === long ? "open" : "flag";
    if (this.#restarting) return bySwitch;
    const tile = this.#position?.tiles[cell] ?? covered;
    if (!(this.#position?.hasFlags || this.#position?.hasPencil) || isNumber(tile)) return "open";
    // Nobody means to open what a hint or an undo has marked as a mine.
    if (tile === covered && this.board?.mines?.includes(cell)) return "flag";
    if (tile === flagged && this.board?.safe?.includes(cell)) return "flag"; // which removes a flag that is known to be wrong
    if (tile === covered && this.#position?.hasPencil && this.board?.safe?.includes(cell)) return "open"; // a proof's answer
    return bySwitch;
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
    noteCell();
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
    // Not in the header, where the news of the connection would hide it.
    if (this.#taps.full) this.#showNote({ lines: [say("web.not-connected")] }, false);
    else if (position.board.state !== "running") this.#showLines(false);
    else if (position.board.barred) this.#showNote({ lines: [position.board.caption], passing: true }, true);
    else if (tile === flagged && intent === "open") announce(say("web.is-flagged", { Cell }));
    else if (tile === pencilled && intent === "open") announce(this.#describe(cell));
    else if (isNumber(tile) && intent !== "flag") announce(say("web.no-chord", { Cell, Shows: tile, Flags: position.flagsAround(cell) }));
  }
}
