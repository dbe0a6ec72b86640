// Package screen turns a match, a leaderboard or a profile into a message. Its
// functions are pure.
package screen

import (
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
)

// Verb is what a control does. Controls outlive releases on posted messages, so
// a verb keeps its spelling and its meaning for good.
type Verb string

// The verbs whose path names a game. A menu's picks stand in for the argument.
const (
	Open        Verb = "open"         // cells
	Start       Verb = "start"        // cells, offered as a safe first open
	Dig         Verb = "dig"          // a cell's button, in dig mode
	Flag        Verb = "flag"         // cells
	FlagSweep   Verb = "flag-sweep"   // cells; see Seen
	Unflag      Verb = "unflag"       // cells
	UnflagWrong Verb = "unflag-wrong" // every flag that is known to be wrong
	Chord       Verb = "chord"        // a cell
	Sweep       Verb = "sweep"        // see Seen
	Type        Verb = "type"         // opens the form; Retry fills it with what was refused
	Typed       Verb = "typed"        // the form, sent
	SetMode     Verb = "mode"         // "dig" or "flag"
	SetWindow   Verb = "window"       // its top left cell
	SetZoom     Verb = "zoom"         // a cell to show, "on" or "off"
	SetDisplay  Verb = "display"      // a storage.Display, or "grid"
	SetControls Verb = "controls"     // a storage.Controls
	ShowPane    Verb = "pane"         // a Pane
	ShowPage    Verb = "page"         // how many of the menus' cells to skip, then perhaps a dot and the cell to zoom on
	ShowFlags   Verb = "flags"        // how many flags UnflagPane skips
	ShowRow     Verb = "row"          // a row, from 1
	Hint        Verb = "hint"         // Confirmed, Retry on a message that is not the board, or nothing
	Odds        Verb = "odds"         // Confirmed, or nothing
	Undo        Verb = "undo"         // Confirmed, or nothing
	Resign      Verb = "resign"
	Why         Verb = "why"
	Show        Verb = "show"   // with no game in the path, the pick is the game
	Choose      Verb = "choose" // the request whose typed moves wait for a game
	TapBoard    Verb = "tap"
	Again       Verb = "again"
	Harder      Verb = "harder"
	Replay      Verb = "replay"
	Share       Verb = "share"
	Accept      Verb = "accept"
	Cancel      Verb = "cancel"   // declines or withdraws a challenge
	PlayBot     Verb = "play-bot" // turns an open challenge into a duel with the bot
	Claim       Verb = "claim"
	Rematch     Verb = "rematch"
)

// The other verbs.
const (
	NewGame    Verb = "new"   // a level, "think", "puzzle" or "daily-puzzle"
	PlayDaily  Verb = "daily" // Confirmed, or nothing
	Learn      Verb = "learn"
	ShowTable  Verb = "table"       // a Query
	PickStrike Verb = "pick-strike" // a Query
	AskStrike  Verb = "ask-strike"  // a player
	Strike     Verb = "strike"      // a player
	Set        Verb = "set"         // the preference's name; the pick is its value
	Forget     Verb = "forget"      // the player who asked
	Dismiss    Verb = "dismiss"     // answers a private question with no
)

// Arguments with a fixed spelling.
const (
	Confirmed = "yes"
	DigMode   = "dig"
	FlagMode  = "flag"
	Retry     = "retry"
	ZoomOff   = "off"
	ZoomOn    = "on"
	Grid      = "grid"
)

// Path is a custom ID, such as "/dig/42/C4".
type Path struct {
	Verb Verb
	Game uint64 // zero for none
	Arg  string
}

func (p Path) String() string {
	return "/" + string(p.Verb) + "/" + strconv.FormatUint(p.Game, 10) + "/" + p.Arg
}

// ParsePath is the inverse of Path.String. It does not judge the verb or the argument.
func ParsePath(customID string) (path Path, ok bool) {
	parts := strings.Split(customID, "/")
	if len(parts) != 4 {
		return Path{}, false
	}
	game, err := strconv.ParseUint(parts[2], 10, 64)
	path = Path{Verb(parts[1]), game, parts[3]}
	if err != nil || path.String() != customID {
		return Path{}, false
	}
	return path, true
}

// Control names a button whatever state it is in: a cell that is covered or open, or a switch that is on or off.
func (p Path) Control() string {
	switch p.Verb {
	case Open, Start, Dig, Flag, Unflag, Chord:
		p.Verb = Open
	case Sweep, UnflagWrong:
		p.Verb, p.Arg = Sweep, ""
	case SetZoom:
		if to, err := engine.ParseCell(p.Arg); err == nil {
			p.Arg = strconv.FormatBool(to.Column < zoomColumns) // which of the two arrows
		}
	case SetMode, SetWindow, ShowPage, ShowFlags:
		p.Arg = ""
	}
	return p.String()
}

// asSweep stands for the steps in a menu's path, which others' flags must not change lest Discord refuse the picks.
const asSweep = "as-sweep"

// Seen gives the steps up to a shared board's last flag, as they stood when the
// board was drawn, or zero. The argument of its Sweep has them after a dot.
func (p Path) Seen(board *discord.Posted) int {
	_, steps, _ := strings.Cut(p.Arg, ".")
	if steps == asSweep {
		sweep := findPath(*board, func(p Path) bool { return p.Verb == Sweep })
		_, steps, _ = strings.Cut(sweep.Arg, ".")
	}
	seen, _ := strconv.Atoi(steps)
	return seen
}

// findPath gives the first path among a message's controls that is wanted, or the zero Path.
func findPath(message discord.Posted, wanted func(Path) bool) Path {
	controls, _ := message.Controls() // a message that cannot be read has no controls
	for _, control := range controls {
		if path, _ := ParsePath(control.CustomID); wanted(path) {
			return path
		}
	}
	return Path{}
}
