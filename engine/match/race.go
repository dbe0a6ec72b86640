package match

import (
	"time"

	"github.com/minesweeper/minesweeper/engine"
)

// Race is one entrant's attempt at the board of a Heat.
const Race Mode = "race"

type race struct{ safeDefaults }

func (race) rules() Rules { return Rules{Preset: true} }

func (race) showsMines(m *Match) bool { return m.record.Revealed }

func (race) mayReplay(m *Match, _ Player, _ time.Time) bool { return m.record.Revealed }

// Heat is a whole race as plain data: its entrants, and the board that each of
// them plays alone. It holds the hidden mines, so it is for storage alone.
type Heat struct {
	Level engine.Level
	// Limit is how long the race may last from its start.
	Limit time.Duration
	// Entrants are in the order that they joined. The first may start the race.
	Entrants []Entrant
	// Started and Ended are zero until then.
	Created, Started, Ended time.Time
	// Mines and Opening are set at the start.
	Mines   []engine.Cell
	Opening engine.Cell
}

// Entrant is a player in a race.
type Entrant struct {
	// Player is zero once forgotten.
	Player Player
	// Attempt is the caller's ID for the player's match, or zero until they play.
	Attempt uint64
}
