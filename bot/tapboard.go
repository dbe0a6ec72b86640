package bot

import "github.com/minesweeper/minesweeper/internal/play"

// tapBoard is the page on which cells are tapped, which another front end serves.
type tapBoard interface {
	// Link gives an address that signs the player in and opens the game.
	Link(player play.Request, game uint64) (string, error)
	// Expect notes the game that the player's next Activity should open, or zero for their latest.
	Expect(player play.Request, game uint64)
}

var tapBoardFeature = feature{}
