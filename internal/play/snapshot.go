package play

import (
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

// Snapshot is a game as its players may see it. It is plain data, with no way
// back to the stored game. Readers share its slices, and must not change them.
type Snapshot struct {
	ID uint64
	// Revision rises with each change.
	Revision uint64
	// Guild and Channel say where the game began. Heat is its race, or zero.
	Guild, Channel, Heat uint64
	Private              bool
	// OwesResult marks a game that its server keeps private, and whose channel is yet to be told of its end.
	OwesResult bool
	// Discarded marks the last that watchers hear of a game without progress. Only ID and Revision are then set.
	Discarded bool

	Settings match.Settings
	Rules    match.Rules
	// Kind is the kind of board that was dealt, or before that the one asked for.
	Kind  match.Board
	State match.State
	Dealt bool
	View  engine.View
	Aid   match.Aid
	Input match.Input
	// Day is the day whose board this is, or zero.
	Day   match.Day
	Seats []Seat
	// Resigner is the one player who may give the game up, or zero if any of its players may.
	Resigner match.Player

	// Began is when the clock read zero, or zero until it starts. Elapsed is its reading at the last move.
	Began   time.Time
	Elapsed time.Duration
	// Touched is the latest change. Deadline is zero where there is none.
	Touched, Deadline time.Time

	// Claimable is when the player who waits in a duel can claim the win.
	Claimable time.Time
	// Steps counts the plain moves that stand, and Undos the fatal ones that were taken back.
	Steps, Undos int
	// StepsToLastFlag is the least Seen that lets a sweep through. It is set for a shared board.
	StepsToLastFlag int
	// LastMoves are the plain moves of the last turn, made from LastSeat.
	LastSeat  int
	LastMoves []engine.Move
	// Lives counts the mines that it would take to lose. LifeLost is the one that the last turn opened, if any.
	Lives    int
	LifeLost *engine.Cell
	// SitsOut says that LifeLost also keeps its player from moving for a while.
	SitsOut bool
	// Standing is the score, where the players take turns.
	Standing match.Standing
	// Solving is filled in where the moves are judged. Rated is set once a puzzle has moved its player's rating.
	Solving match.Solving
	Rated   *match.RatingChange
	// ObviousMoves is what the bot has just played, where it plays the obvious moves.
	ObviousMoves match.ObviousMoves
	// Lead is a part of a Think board that holds a provably safe cell, or zero.
	Lead engine.Area
	// KnownSafe and KnownMines are unopened cells that hints, an undo or a puzzle's answer have told of.
	KnownSafe, KnownMines []engine.Cell

	// Ending is nil until the game is over.
	Ending *Ending

	// Look is how the game is shown in messages. Locale and Preferences are its starter's.
	Look        storage.Look
	Locale      string
	Preferences storage.Preferences
	// ForNewcomer marks a game whose starter had never finished one, puzzles apart.
	ForNewcomer bool
}

// Seat is a player in a game.
type Seat struct {
	// Player is zero for an empty or anonymous seat.
	Player match.Player
	// Name is filled in for the seats that a screen can name: the first two,
	// the last to move, and those credited. It is the player's own text.
	Name string
	// Bot marks the program's seat.
	Bot bool
}

// Over reports whether the game has ended.
func (s Snapshot) Over() bool { return s.Ending != nil }

// SeatOf gives the player's seat, or -1.
func (s Snapshot) SeatOf(p match.Player) int {
	return slices.IndexFunc(s.Seats, func(seat Seat) bool { return p != 0 && seat.Player == p })
}

// Admits reports whether the player has a place in the game.
func (s Snapshot) Admits(p match.Player) bool { return s.Rules.Admits(nil, p) || s.SeatOf(p) >= 0 }

// AgainstBot reports whether the program has a seat.
func (s Snapshot) AgainstBot() bool { return len(s.Seats) > 1 && s.Seats[1].Bot }

// HasOthers reports whether several people use the game's board.
func (s Snapshot) HasOthers() bool { return s.Rules.Shared() && !s.AgainstBot() }

// WonBy reports whether the game has ended in a win for one of its players.
func (s Snapshot) WonBy(p match.Player) bool {
	if s.Rules.InTurns() {
		return s.Over() && s.Standing.Winner == s.SeatOf(p)
	}
	return s.State == match.Won
}

// MinesLeft is the mine counter: the mines, less the flags and those found.
func (s Snapshot) MinesLeft() int {
	if s.Rules.InTurns() {
		return s.View.Mines - len(s.Standing.Claims[0]) - len(s.Standing.Claims[1])
	}
	found := 0
	if spare := s.Settings.SpareLives; s.State != match.Won { // a won board shows them as flags
		found = min(spare, 1+spare-s.Lives)
	}
	return s.View.Mines - s.View.Flags() - found
}

// MinesToWin is how many mines win a game in which the players take turns.
func (s Snapshot) MinesToWin() int { return s.View.Mines/2 + 1 }

// WasUndone reports whether a fatal move was taken back. An old record tells of that only by its Aid.
func (s Snapshot) WasUndone() bool { return s.Undos > 0 || s.Aid == match.Undo }

// Progress is the share of the safe cells that are open, from 0 to 1.
func (s Snapshot) Progress() float64 {
	return float64(s.View.Opened()) / float64(s.View.Cells()-s.View.Mines)
}

// WrongFlags lists the flags that the players have been told are wrong.
func (s Snapshot) WrongFlags() []engine.Cell { return showing(s.View, s.KnownSafe, engine.Flagged) }

func showing(view engine.View, cells []engine.Cell, tiles ...engine.Tile) (found []engine.Cell) {
	for _, c := range cells {
		if slices.Contains(tiles, view.At(c)) {
			found = append(found, c)
		}
	}
	return found
}

func (s *Service) snapshot(g *storage.Game) (Snapshot, error) {
	m := g.Match
	record := m.Record()
	snap := Snapshot{
		ID: g.ID, Revision: g.Revision(), Guild: g.Guild, Channel: g.Channel, Heat: g.Heat, Private: g.Private,
		Settings: m.Settings(), Rules: m.Rules(), Kind: m.Kind(), State: m.State(), Dealt: m.Dealt(), View: m.View(),
		Aid: m.Aid(), Input: record.Input, Day: m.Day(), Elapsed: m.Elapsed(), Touched: m.Touched(), Deadline: record.Deadline,
		Steps: len(record.Steps), Undos: len(record.Undone), Lives: m.Lives(), Standing: m.Standing(), Look: g.Look, ForNewcomer: g.ForNewcomer,
		OwesResult: owesResult(g), Resigner: m.Resigner(), Solving: m.Solving(), ObviousMoves: m.ObviousMoves(), Lead: leadOf(g),
	}
	if rated := g.Honours.PuzzleRating; rated != (match.RatingChange{}) {
		snap.Rated = &rated
	}
	if snap.Rules.Shared() {
		snap.StepsToLastFlag = stepsToLastFlag(record.Steps)
	}
	if record.Unseen {
		// Its clock has not started, so nothing of it may be seen.
		snap.View.Tiles = slices.Repeat([]engine.Tile{engine.Covered}, snap.View.Cells())
		snap.ObviousMoves = match.ObviousMoves{}
	}
	if began, begun := m.Began(); begun {
		snap.Began = began
	}
	snap.LastSeat, snap.LastMoves = m.LastTurn()
	if m.Over() {
		snap.Ending = s.endingOf(g)
		if snap.Rules.Judged() && len(snap.LastMoves) > 0 {
			snap.KnownSafe = showing(snap.View, []engine.Cell{snap.LastMoves[0].Cell}, engine.Covered) // an answer with no number to show
		}
	} else {
		if snap.Rules.InTurns() {
			snap.Claimable = m.ClaimableAt(s.outages())
		}
		snap.KnownSafe, snap.KnownMines = g.KnownSafe, g.KnownMines
		if mine, lost := m.LifeLost(); lost {
			snap.LifeLost, snap.SitsOut = &mine, m.SitsOutUntil(record.Players[snap.LastSeat]).After(m.Touched())
		}
	}
	for seat, p := range record.Players {
		snap.Seats = append(snap.Seats, Seat{Player: p, Bot: seat == 1 && record.AgainstBot})
	}
	return snap, s.addProfiles(&snap)
}

// unfinishedState is empty for a game that is over or gone.
func (s *Service) unfinishedState(id uint64) match.State {
	game, err := s.store.Game(id)
	if err != nil || game.Match.Over() {
		return ""
	}
	return game.Match.State()
}

// MostCredited is how many of a co-op game's players its end names.
const MostCredited = 10

func (s *Service) addProfiles(snap *Snapshot) error {
	starter, err := s.store.Profile(snap.Seats[0].Player)
	if err != nil {
		return fmt.Errorf("load a profile: %w", err)
	}
	snap.Seats[0].Name, snap.Locale, snap.Preferences = starter.Name, starter.Locale, starter.Preferences
	if len(snap.Seats) == 1 {
		return nil
	}
	named := []match.Player{snap.Seats[0].Player, snap.Seats[1].Player, snap.Seats[snap.LastSeat].Player}
	if snap.Over() {
		for _, credit := range snap.Ending.Credits[:min(MostCredited, len(snap.Ending.Credits))] {
			named = append(named, credit.Player)
		}
	}
	names, err := s.store.Names(named...)
	if err != nil {
		return fmt.Errorf("load names: %w", err)
	}
	for i, seat := range snap.Seats {
		snap.Seats[i].Name = names[seat.Player]
	}
	return nil
}
