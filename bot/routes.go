package bot

import (
	"context"
	"maps"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
)

// handler takes one turn. It words no error and calls Discord only to defer.
type handler func(*Bot, *request) (reply, error)

// feature is a part of the bot, with the commands and controls that reach it.
type feature struct {
	commands  func() []discord.Command
	onCommand map[string]handler
	onControl map[screen.Verb]handler
	onForm    map[screen.Verb]handler
	// run, if set, works in the background until ctx ends.
	run func(b *Bot, ctx context.Context)
}

var features = []feature{gameFeature, helpFeature, tablesFeature, raceFeature, puzzleFeature, reviewFeature, solveFeature, setupFeature, tapBoardFeature, artFeature}

var commandRoutes, controlRoutes, formRoutes = mergeRoutes()

func mergeRoutes() (commands map[string]handler, controls, forms map[screen.Verb]handler) {
	commands, controls, forms = map[string]handler{}, map[screen.Verb]handler{}, map[screen.Verb]handler{}
	for _, f := range features {
		maps.Copy(commands, f.onCommand)
		maps.Copy(controls, f.onControl)
		maps.Copy(forms, f.onForm)
	}
	return commands, controls, forms
}

// commands describes the commands in every language. Their names, options and values are a promise.
func commands() (all []discord.Command) {
	for _, f := range features {
		if f.commands != nil {
			all = append(all, f.commands()...)
		}
	}
	return all
}

var gameFeature = feature{
	commands: gameCommands, onCommand: gameCommandRoutes, onControl: gameControlRoutes,
	onForm: map[screen.Verb]handler{screen.Typed: (*Bot).playForm},
}

var gameCommandRoutes = map[string]handler{
	"minesweeper": makingRoom((*Bot).startFromOptions),
	"open":        typedCells(engine.Open),
	"flag":        typedCells(engine.Flag),
	"chord":       typedCells(engine.Chord),
	"board":       (*Bot).showBoard,
	"resign":      (*Bot).resign,
	"hint":        (*Bot).hint,
	"daily":       (*Bot).daily,
	"duel":        (*Bot).duel,
	"spoiler":     (*Bot).spoiler,
	"settings":    (*Bot).settings,
	"forget":      (*Bot).askForget,
}

var gameControlRoutes = map[screen.Verb]handler{
	screen.Open:        pickedCells(engine.Open),
	screen.Start:       (*Bot).openFirst,
	screen.Dig:         (*Bot).dig,
	screen.Flag:        pickedCells(engine.Flag),
	screen.FlagSweep:   pickedCells(engine.Flag, engine.Move{Action: engine.Sweep}),
	screen.Unflag:      pickedCells(engine.Unflag),
	screen.UnflagWrong: (*Bot).unflagWrong,
	screen.Chord:       pickedCells(engine.Chord),
	screen.Sweep:       (*Bot).sweep,
	screen.Type:        (*Bot).openForm,

	screen.SetMode:     (*Bot).setMode,
	screen.SetWindow:   (*Bot).setWindow,
	screen.SetZoom:     (*Bot).setZoom,
	screen.SetDisplay:  (*Bot).setDisplay,
	screen.SetControls: (*Bot).setControls,
	screen.ShowPane:    (*Bot).showPane,
	screen.ShowPage:    showNumbered(func(n int) showing { return showing{skip: n} }),
	screen.ShowFlags:   showNumbered(func(n int) showing { return showing{pane: screen.UnflagPane, skip: n} }),
	screen.ShowRow:     showNumbered(func(n int) showing { return showing{pane: screen.AnyCellPane, row: n} }),

	screen.Hint:   (*Bot).hint,
	screen.Odds:   (*Bot).odds,
	screen.Undo:   makingRoom((*Bot).undo),
	screen.Resign: (*Bot).resign,

	screen.Show:      (*Bot).showPicked,
	screen.Choose:    (*Bot).chooseGame,
	screen.GiveUp:    (*Bot).giveUp,
	screen.NewGame:   makingRoom((*Bot).startLevel),
	screen.Again:     makingRoom((*Bot).again),
	screen.Harder:    makingRoom((*Bot).harder),
	screen.PlayDaily: (*Bot).daily,
	screen.Replay:    (*Bot).replay,
	screen.Share:     (*Bot).share,

	screen.Accept:  (*Bot).accept,
	screen.PlayBot: (*Bot).playBot,
	screen.Cancel:  (*Bot).cancel,
	screen.Claim:   (*Bot).claim,
	screen.Rematch: (*Bot).rematch,

	screen.Set:     (*Bot).setPreference,
	screen.Forget:  (*Bot).forget,
	screen.Dismiss: (*Bot).dismiss,
}

// route gives the request's handler, and a name for logs and metrics that holds nothing a user wrote.
func (r *request) route() (name string, h handler) {
	switch i := r.interaction; {
	case i == nil:
		return "dm", (*Bot).directMessage
	case i.IsLaunch():
		return "launch", (*Bot).launch
	case i.Type == discord.CommandUsed && commandRoutes[i.Data.Name] != nil:
		return "/" + i.Data.Name, commandRoutes[i.Data.Name]
	case i.Type == discord.ModalSent && formRoutes[r.path.Verb] != nil:
		return string(r.path.Verb), formRoutes[r.path.Verb]
	case i.Type == discord.ComponentUsed && i.Message != nil && controlRoutes[r.path.Verb] != nil:
		return string(r.path.Verb), controlRoutes[r.path.Verb]
	}
	return "unknown", func(*Bot, *request) (reply, error) { return reply{}, errUnknownControl }
}
