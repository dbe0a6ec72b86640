package storage

import (
	"fmt"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// Game is a match, with where and how it is shown.
type Game struct {
	// ID is the snowflake of the interaction that made the game. It is never zero.
	ID    uint64
	Match *match.Match
	// Guild and Channel say where the game began. Guild is zero in a DM.
	Guild, Channel uint64
	Private        bool
	Look           Look
	// Recent holds the latest interactions applied. The caller keeps it short.
	Recent []uint64
	// Sequel is the game that Harder or a rematch made from this one.
	Sequel uint64
	// Rerun is the latest game that Play again made from this one, if it is shared.
	Rerun uint64
	// Prequel is the shared game that this one is the Sequel or the Rerun of.
	Prequel uint64
	// Defaults holds the level, board, display and controls that its starter preferred at the time.
	Defaults Preferences
	// Honours is filled in by the Save that applies the match's results.
	Honours match.Honours
	// Heat is the race that the game is an attempt in, or zero.
	Heat uint64
	// Used says when each seat's player last moved in the game or asked to see
	// it. It may be shorter than the list of seats.
	Used []time.Time
	// KnownSafe and KnownMines are what hints and undos have told the players.
	KnownSafe, KnownMines []engine.Cell
	// Streams holds the latest senders of numbered moves. The caller keeps it short.
	Streams []MoveStream
	// ForNewcomer marks a game whose starter had never finished one.
	ForNewcomer bool
	// Announced marks a game that is private by its server's choice, so that its result
	// is told in its channel. ResultPosted says that this has been done.
	Announced, ResultPosted bool
	// SharedIn holds the latest channels in which its player has shared the result. The caller keeps it short.
	SharedIn []uint64

	revision uint64 // of the stored record; zero for a new game
	// The first applied results of appliedFrom are already stored.
	applied     int
	appliedFrom *match.Match
}

// Revision rises with each save of the game.
func (g *Game) Revision() uint64 { return g.revision }

// MoveStream is a sender of numbered moves, and the highest number played from it.
type MoveStream struct{ ID, Played uint64 }

// Look is how a game is shown.
type Look struct {
	Display        Display
	Controls       Controls
	Zoom, Flagging bool
	// Window is the top left cell of the buttons, and Zoomed the cell that a zoomed picture centres on.
	Window, Zoomed engine.Cell
}

// Display is the way that a board is drawn. The empty Display is the default.
type Display string

// The displays.
const (
	Emoji Display = "emoji"
	Image Display = "image"
)

// Controls is the way that moves are picked. The empty Controls is the default.
type Controls string

// The controls.
const (
	Buttons Controls = "buttons"
	Menus   Controls = "menus"
)

// Game loads a game. The error may be ErrNotFound or ErrDamaged.
func (s *Store) Game(id uint64) (*Game, error) {
	return read(s, func(t *txn) (*Game, error) { return t.game(id) })
}

func (t *txn) game(id uint64) (*Game, error) { return decodeGame(id, t.get(gamesBucket, idKey(id))) }

func decodeGame(id uint64, record []byte) (*Game, error) {
	var h heading
	var r match.Record
	g := &Game{ID: id}
	err := decode(idKey(id), record, func(c *codec) { gameFields(c, &h, g, &r) })
	if err != nil {
		return nil, fmt.Errorf("game %d: %w", id, err)
	}
	g.revision, g.Channel = h.revision, h.channel
	r.Mode, r.Touched, r.AgainstBot, r.Players = h.mode, h.touched, h.againstBot, h.players
	if g.Match, err = match.Restore(r); err != nil {
		return nil, fmt.Errorf("game %d: %w: %w", id, ErrDamaged, err)
	}
	return g, nil
}

func (t *txn) heading(id uint64) (h heading, err error) {
	if err := t.load(gamesBucket, idKey(id), h.fields); err != nil {
		return heading{}, fmt.Errorf("game %d: %w", id, err)
	}
	return h, nil
}
