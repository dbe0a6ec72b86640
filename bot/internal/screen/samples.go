package screen

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

// Sample is a screen drawn from made-up data. Its Name is a noun, such as "a challenge".
type Sample struct {
	Name    string
	Message discord.Message
}

// BoardSamples draws one of each kind of board, and what follows a game.
func BoardSamples(ctx context.Context, words locale.Words, art render.EmojiSet, now time.Time) (samples []Sample, err error) {
	add := func(name string, message discord.Message, failure error) {
		samples, err = append(samples, Sample{name, message}), errors.Join(err, failure)
	}
	board := func(name string, game play.Snapshot, pane Pane) {
		message, err := Game{Turn: play.Turn{Snapshot: game}, Words: words, Now: now, Art: art, Pane: pane}.Message()
		add(name, message, err)
	}
	shown := func(level engine.Level, display storage.Display, controls storage.Controls) play.Snapshot {
		game := sampleGame(match.Solo, level.Spec(), now)
		game.Settings.Level, game.Look = level, storage.Look{Display: display, Controls: controls, Zoom: true}
		return game
	}
	board("a grid of buttons", shown(engine.Mini, "", ""), MainPane)
	board("an emoji board with buttons", shown(engine.Beginner, storage.Emoji, storage.Buttons), MainPane)
	board("an emoji board with menus", shown(engine.Beginner, storage.Emoji, storage.Menus), MainPane)
	board("a picture with buttons", shown(engine.Intermediate, storage.Image, storage.Buttons), MainPane)
	board("a picture with menus", shown(engine.Expert, "", ""), MainPane)
	board("a board's further controls", shown(engine.Expert, "", ""), MorePane)
	board("a co-op board", sampleGame(match.Coop, engine.Beginner.Spec(), now), MainPane)

	duel := sampleGame(match.Duel, match.DuelSpec(engine.Beginner), now)
	board("a duel", duel, MainPane)
	duel.State, duel.Dealt = match.Invited, false
	board("a challenge", duel, MainPane)

	puzzle := sampleGame(match.Puzzle, engine.Mini.Spec(), now)
	puzzle.Solving = match.Solving{Rating: solver.LowestRating}
	board("a puzzle", puzzle, MainPane)
	add("the lessons", Lessons(words, nil), nil)

	over := shown(engine.Beginner, "", "")
	over.State, over.Ending = match.Resigned, &play.Ending{Score: match.Score{Moves: 1}, Actions: []play.Action{play.Again, play.Watch}}
	board("a finished game", over, MainPane)
	review, failure := ReviewPage{Review: play.Review{Game: over, Review: match.Review{LongestWait: -1}, CanPractise: true}, Words: words, Page: Summary}.Message()
	add("a review", review, failure)
	add("a list of games", History(words, play.History{Games: []play.Snapshot{over}, Total: 1}, 0), nil)
	add("a shared daily", Shared(words, over), nil)
	add("a choice of games", *OtherGames(words, []play.Snapshot{over}, 1), nil)
	frames := slices.Values([]match.Frame{{View: over.View, State: match.Running}, {View: over.View, State: over.State}})
	const roomy = 1 << 20
	animation, failure := Animation(ctx, words, play.Replay{Game: over, Frames: frames}, roomy)
	add("a replay", animation, failure)

	layout := engine.Deal(rand.New(rand.NewPCG(1, 1)), over.View.Spec, engine.Cell{})
	add("a spoiler board", Spoiler(words, play.SpoilerBoard{Layout: layout, Opened: over.View, Kind: match.NoGuess}), nil)
	return samples, err
}

// sampleGame is running, with its top left corner open. No stored game has its ID.
func sampleGame(mode match.Mode, spec engine.Spec, now time.Time) play.Snapshot {
	view := engine.View{Spec: spec, Tiles: slices.Repeat([]engine.Tile{engine.Covered}, spec.Cells())}
	for c := range (engine.Area{Columns: 2, Rows: 2}).All() {
		view.Tiles[view.Index(c)] = engine.Tile(max(c.Column, c.Row))
	}
	return play.Snapshot{
		ID: 1, Settings: match.Settings{Mode: mode, Level: engine.Beginner, Spec: spec}, Rules: mode.Rules(), Kind: match.NoGuess,
		State: match.Running, Dealt: true, View: view, Seats: []play.Seat{{Name: "Sample"}, {}}, Began: now,
	}
}
