package bot

import (
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
)

// handler takes one turn. It words no error and calls Discord only to defer.
type handler func(*Bot, *request) (reply, error)

var commandRoutes = map[string]handler{
	"minesweeper": (*Bot).startFromOptions,
	"open":        typedCells(engine.Open),
	"flag":        typedCells(engine.Flag),
	"chord":       typedCells(engine.Chord),
	"board":       (*Bot).showBoard,
	"resign":      (*Bot).resign,
	"hint":        (*Bot).hint,
	"daily":       (*Bot).daily,
	"duel":        (*Bot).duel,
	"spoiler":     (*Bot).spoiler,
	"leaderboard": (*Bot).leaderboard,
	"stats":       (*Bot).stats,
	"settings":    (*Bot).settings,
	"help":        (*Bot).help,
	"forget":      (*Bot).askForget,
}

var controlRoutes = map[screen.Verb]handler{
	screen.Open:      pickedCells(engine.Open),
	screen.Dig:       (*Bot).dig,
	screen.Flag:      pickedCells(engine.Flag),
	screen.FlagSweep: pickedCells(engine.Flag, engine.Move{Action: engine.Sweep}),
	screen.Unflag:    pickedCells(engine.Unflag),
	screen.Chord:     pickedCells(engine.Chord),
	screen.Sweep:     (*Bot).sweep,
	screen.Type:      (*Bot).openForm,
	screen.Typed:     (*Bot).playForm,

	screen.SetMode:     (*Bot).setMode,
	screen.SetWindow:   (*Bot).setWindow,
	screen.SetZoom:     (*Bot).setZoom,
	screen.SetDisplay:  (*Bot).setDisplay,
	screen.SetControls: (*Bot).setControls,
	screen.ShowPane:    (*Bot).showPane,
	screen.ShowPage:    showNumbered(func(b *screen.Board, n int) { b.Skip = n }),
	screen.ShowFlags:   showNumbered(func(b *screen.Board, n int) { b.Pane, b.Skip = screen.UnflagPane, n }),
	screen.ShowRow:     showNumbered(func(b *screen.Board, n int) { b.Pane, b.Row = screen.AnyCellPane, n }),

	screen.Hint:   (*Bot).hint,
	screen.Odds:   (*Bot).odds,
	screen.Undo:   (*Bot).undo,
	screen.Resign: (*Bot).resign,

	screen.NewGame:   (*Bot).startLevel,
	screen.Again:     (*Bot).again,
	screen.Harder:    (*Bot).harder,
	screen.PlayDaily: (*Bot).daily,
	screen.Replay:    (*Bot).replay,
	screen.Share:     (*Bot).share,

	screen.Accept:  (*Bot).accept,
	screen.PlayBot: (*Bot).playBot,
	screen.Cancel:  (*Bot).cancel,
	screen.Claim:   (*Bot).claim,
	screen.Rematch: (*Bot).rematch,

	screen.ShowTable:  (*Bot).turnPage,
	screen.PickStrike: (*Bot).pickStrike,
	screen.AskStrike:  (*Bot).askStrike,
	screen.Strike:     (*Bot).strike,
	screen.Set:        (*Bot).setPreference,
	screen.Forget:     (*Bot).forget,
}

// route gives the request's handler, and a name for logs and metrics that holds nothing a user wrote.
func (r *request) route() (name string, h handler) {
	switch i := r.interaction; {
	case i == nil:
		return "dm", (*Bot).directMessage
	case i.Type == discord.CommandUsed && commandRoutes[i.Data.Name] != nil:
		return "/" + i.Data.Name, commandRoutes[i.Data.Name]
	case i.Message != nil && controlRoutes[r.path.Verb] != nil && (i.Type == discord.ModalSent) == (r.path.Verb == screen.Typed):
		return string(r.path.Verb), controlRoutes[r.path.Verb]
	}
	return "unknown", func(*Bot, *request) (reply, error) { return reply{}, errUnknownControl }
}
