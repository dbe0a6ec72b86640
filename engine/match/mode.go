package match

import (
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Mode says who plays, and for what. Each has a file of its own, which says how
// it differs from safeDefaults. Other packages ask for its Rules.
type Mode string

var variants = map[Mode]variant{
	Solo: solo{}, Daily: daily{}, Coop: coop{}, Duel: duel{}, Race: race{}, Puzzle: puzzle{}, DailyPuzzle: dailyPuzzle{}, Lesson: lesson{},
	Practice: practice{}, Retry: retry{},
}

// Rules says what a mode allows. The zero value allows the least: one player,
// on a board that nobody else may see, with no aids and no records.
type Rules struct {
	Family Family
	Movers Movers
	// NoFlags makes each move the opening of a cell.
	NoFlags bool
	// Fleeting matches add nothing to a career, and a new one takes the place of one that is unfinished.
	Fleeting bool
	// Rehearsal matches earn no result, and their losses are not among their player's.
	Rehearsal bool
	// Limited matches count towards how many their starter may have running.
	Limited bool
	// Reviewable matches have moves that a review can judge.
	Reviewable bool
	// Watchable boards may be seen by people who do not play them.
	Watchable bool
	// Travels lets a board be brought into another channel.
	Travels bool
	// Aids offers hints, the odds, undo and the reason for a loss.
	Aids bool
	// ToOrder matches are started by New, with any settings, and dealt at the
	// first open. The same order can be placed again.
	ToOrder bool
	// Raced matches are attempts in a Heat.
	Raced bool
	// Preset boards are the same for several players, and come with their opening
	// made. The clock runs from when one is first shown.
	Preset bool
	// DailyContest is set where each day has one board, at which each player has one attempt. Those rank in it.
	DailyContest Contest
	// Ranked wins can set records and enter the leaderboards.
	Ranked bool
	// SpareLives is how many a new match is given.
	SpareLives int
}

// Family groups the modes that are played and shown alike.
type Family uint8

// The families.
const (
	BoardFamily  Family = iota // a board to clear
	DuelFamily                 // two players who compete for its mines
	PuzzleFamily               // a position in which to prove cells safe
	LessonFamily               // a position that teaches one idea
)

// Movers says who may move on a board.
type Movers uint8

// Who may move.
const (
	Owner  Movers = iota // the one player whose board it is
	InTurn               // each seat, when it has the turn
	Anyone               // everyone in the channel, at any time
)

// Shared reports whether several people play on the one board.
func (r Rules) Shared() bool { return r.Movers != Owner }

// InTurns reports whether the players take turns, and so have a Standing.
func (r Rules) InTurns() bool { return r.Movers == InTurn }

// Judged reports whether a move is played only if the position proves it right. Any other is a miss.
func (r Rules) Judged() bool { return r.Family == PuzzleFamily || r.Family == LessonFamily }

// Daily reports whether everyone has the same board for a day.
func (r Rules) Daily() bool { return r.DailyContest != "" }

// Rules says what the mode allows. An unknown mode allows the least.
func (m Mode) Rules() Rules { return variantOf(m).rules() }

// variant is a mode's answers to the questions on which modes differ.
type variant interface {
	rules() Rules
	// validate refuses a record that no match of the mode could have made.
	validate(r Record) error
	// checkTurn may refuse a batch that the board would take.
	checkTurn(m *Match, p Player, at time.Time, moves []engine.Move) error
	// accepts may turn one move down as a miss, and afterMiss follows each miss or proof.
	accepts(m *Match, move engine.Move) (bool, error)
	afterMiss(m *Match)
	// playsObvious has the bot play every obvious move after each turn.
	playsObvious(m *Match) bool
	// allowsStep is checkTurn for a stored step.
	allowsStep(m *Match, step Step) bool
	// stepped follows each step that is played.
	stepped(m *Match, step Step)
	// decided reports a win that the board alone does not show.
	decided(m *Match) bool
	// resigner is the one player who may give the match up, or zero if any of its players may.
	resigner(m *Match) Player
	// gameRules is how the board itself is played.
	gameRules(s Settings) engine.Rules
	// heldShut lists the safe cells that the opening of a preset board must not spread to.
	heldShut(m *Match) []engine.Cell
	// view is what the players may see while the mines are hidden.
	view(m *Match) engine.View
	// showsMines and mayReplay are asked of a match that is over.
	showsMines(m *Match) bool
	mayReplay(m *Match, p Player, at time.Time) bool
	// outcome is what the end earns a seat, or zero for nothing.
	outcome(m *Match, seat int) Outcome
	// byLevel keeps a tally for each level and kind of board, whose streak an aid ends.
	byLevel() bool
	// tally adds to a career what the counts of games and wins do not.
	tally(c *Career, t *Tally, r Result)
	// reward adds what a result earns besides its place in the career, which has counted it.
	reward(m *Match, e *Effect, honours *Honours, past Past)
}

func variantOf(mode Mode) variant {
	if v := variants[mode]; v != nil {
		return v
	}
	return safeDefaults{}
}

// safeDefaults is what a mode gets where it says nothing. It never shows the
// mines, and nothing ranks.
type safeDefaults struct{}

func (safeDefaults) rules() Rules                                             { return Rules{} }
func (safeDefaults) checkTurn(*Match, Player, time.Time, []engine.Move) error { return nil }
func (safeDefaults) allowsStep(*Match, Step) bool                             { return true }
func (safeDefaults) stepped(*Match, Step)                                     {}
func (safeDefaults) decided(*Match) bool                                      { return false }
func (safeDefaults) accepts(*Match, engine.Move) (bool, error)                { return true, nil }
func (safeDefaults) afterMiss(*Match)                                         {}
func (safeDefaults) playsObvious(m *Match) bool                               { return m.Kind() == Think }
func (safeDefaults) resigner(*Match) Player                                   { return 0 }
func (safeDefaults) heldShut(*Match) []engine.Cell                            { return nil }
func (safeDefaults) view(m *Match) engine.View                                { return m.game.View() }
func (safeDefaults) showsMines(*Match) bool                                   { return false }
func (safeDefaults) byLevel() bool                                            { return false }
func (safeDefaults) reward(*Match, *Effect, *Honours, Past)                   {}

func (safeDefaults) validate(r Record) error {
	switch rules := r.Mode.Rules(); {
	case r.Halt == Invited || r.Halt == Cancelled || r.AgainstBot:
		return fmt.Errorf("a %s match is no challenge", r.Mode)
	case r.Level != engine.Custom && r.Level.Spec() != r.Spec:
		return fmt.Errorf("%v is not level %q", r.Spec, r.Level)
	case len(r.Players) == 0, !rules.Shared() && len(r.Players) != 1:
		return fmt.Errorf("%d seats in a %s match", len(r.Players), r.Mode)
	case rules.Preset && len(r.Mines) == 0:
		return fmt.Errorf("a %s match with no mines", r.Mode)
	case rules.Judged() != (len(r.Setup.Open) > 0):
		return fmt.Errorf("%d cells given in a %s match", len(r.Setup.Open), r.Mode)
	}
	return nil
}

func (safeDefaults) mayReplay(m *Match, p Player, _ time.Time) bool {
	return m.Rules().Watchable || p != 0 && slices.Contains(m.record.Players, p)
}

func (safeDefaults) outcome(m *Match, _ int) Outcome {
	switch {
	case m.Rules().Rehearsal:
		return 0
	case m.State() == Won:
		return Victory
	}
	return Defeat
}

func (safeDefaults) tally(_ *Career, t *Tally, r Result) {
	// A game that is retired does not end a streak that has grown since its last move.
	wonSince := !r.IdleSince.IsZero() && t.LastWin.After(r.IdleSince)
	switch {
	case r.Outcome != Victory && !wonSince:
		t.Streak = 0
	case r.Outcome == Victory && r.Unassisted:
		t.Streak, t.LastWin = t.Streak+1, r.At
	}
}

func (safeDefaults) gameRules(s Settings) engine.Rules {
	if s.Narrow {
		return engine.Narrow
	}
	return engine.Standard
}
