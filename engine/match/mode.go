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

var variants = map[Mode]variant{Solo: solo{}, Daily: daily{}, Coop: coop{}, Duel: duel{}, Race: race{}}

// Rules says what a mode allows. The zero value allows the least: one player,
// on a board that nobody else may see, with no aids and no records.
type Rules struct {
	// Shared boards are played by several people, and OpenSeats ones by anyone in the channel.
	Shared, OpenSeats bool
	// Turns makes the players take turns to hunt mines, one cell at a time, with no flags.
	Turns bool
	// Watchable boards may be seen by people who do not play them.
	Watchable bool
	// Travels lets a board be brought into another channel.
	Travels bool
	// Aids offers hints, the odds, undo and the reason for a loss.
	Aids bool
	// Repeatable matches are started by New, with any settings, and dealt at the
	// first open. Play again and Harder follow them.
	Repeatable bool
	// Preset boards are the same for several players, and come with their opening
	// made. The clock runs from when one is first shown.
	Preset bool
	// OnceADay gives each player one attempt on each day.
	OnceADay bool
	// Ranked wins can set records and enter the leaderboards.
	Ranked bool
	// SpareLives is how many a new match is given.
	SpareLives int
}

// Rules says what the mode allows. An unknown mode allows the least.
func (m Mode) Rules() Rules { return variantOf(m).rules() }

// variant is a mode's answers to the questions on which modes differ.
type variant interface {
	rules() Rules
	// validate refuses a record that no match of the mode could have made.
	validate(r Record) error
	// checkTurn may refuse a batch that the board would take.
	checkTurn(m *Match, p Player, at time.Time, moves []engine.Move) error
	// allowsStep is checkTurn for a stored step.
	allowsStep(m *Match, step Step) bool
	// stepped follows each step that is played.
	stepped(m *Match, step Step)
	// decided reports a win that the board alone does not show.
	decided(m *Match) bool
	mayResign(m *Match, p Player) bool
	// showsMines and mayReplay are asked of a match that is over.
	showsMines(m *Match) bool
	mayReplay(m *Match, p Player, at time.Time) bool
	// outcome is what the end earns a seat, or zero for nothing.
	outcome(m *Match, seat int) Outcome
	// rated reports whether the end moves Elo ratings.
	rated(m *Match) bool
	// byLevel keeps a tally for each level and kind of board, whose streak an aid ends.
	byLevel() bool
	countStreak(c *Career, t *Tally, r Result)
	// marks is asked of an unassisted win.
	marks(r Result, c Career) Marks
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
func (safeDefaults) mayResign(*Match, Player) bool                            { return true }
func (safeDefaults) showsMines(*Match) bool                                   { return false }
func (safeDefaults) rated(*Match) bool                                        { return false }
func (safeDefaults) byLevel() bool                                            { return false }
func (safeDefaults) marks(Result, Career) Marks                               { return Marks{} }

func (safeDefaults) validate(r Record) error {
	switch rules := r.Mode.Rules(); {
	case r.Halt == Invited || r.Halt == Cancelled || r.AgainstBot:
		return fmt.Errorf("a %s match is no challenge", r.Mode)
	case r.Level != engine.Custom && r.Level.Spec() != r.Spec:
		return fmt.Errorf("%v is not level %q", r.Spec, r.Level)
	case len(r.Players) == 0, !rules.Shared && len(r.Players) != 1:
		return fmt.Errorf("%d seats in a %s match", len(r.Players), r.Mode)
	case rules.Preset && len(r.Mines) == 0:
		return fmt.Errorf("a %s match with no mines", r.Mode)
	}
	return nil
}

func (safeDefaults) mayReplay(m *Match, p Player, _ time.Time) bool {
	return m.Rules().Watchable || p != 0 && slices.Contains(m.record.Players, p)
}

func (safeDefaults) outcome(m *Match, _ int) Outcome {
	if m.State() == Won {
		return Victory
	}
	return Defeat
}

func (safeDefaults) countStreak(_ *Career, t *Tally, r Result) {
	if r.Outcome != Victory {
		t.Streak = 0
	} else if r.Unassisted {
		t.Streak++
	}
}
