package bot

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
)

// play makes one turn's moves, wherever they came from.
func (b *Bot) play(r *request, t *table, moves []engine.Move) error {
	dealt := t.match.Dealt()
	played, err := t.match.Play(r.player(), r.at(), moves, b.dealer.forMatch(r.ctx))
	if err != nil {
		return err
	}
	if err := b.playBotTurn(r, t.match); err != nil {
		return err
	}
	view := t.match.View()
	if len(played) == 0 {
		t.note(whyNothing(view, moves))
		return nil
	}
	if !dealt && t.match.Kind() != t.match.Settings().Board {
		t.note("note.fell-back", nil)
	}
	if last := played[len(played)-1]; t.match.State() == match.Lost && slices.Contains(moves[:len(moves)-1], last) {
		t.note("note.stopped", locale.Args{"Cell": last.Cell.String()})
	}
	if moves[0].Action != engine.Sweep {
		t.Game.Look.Zoomed = moves[0].Cell // a typed move can fall outside the zoom
	}
	t.Game.Look = screen.Settle(t.Game.Look, view)
	return nil
}

// whyNothing explains a turn that left the board as it was.
func whyNothing(view engine.View, moves []engine.Move) (string, locale.Args) {
	move := moves[0]
	if move.Action == engine.Sweep {
		return "nothing.sweep", nil
	}
	tile, args := view.At(move.Cell), locale.Args{"Cell": move.Cell.String()}
	chords := move.Action == engine.Chord || move.Action == engine.OpenOrChord
	switch {
	case len(moves) > 1:
		return "nothing.batch", args
	case tile == engine.Flagged && move.Action == engine.Flag:
		return "nothing.already-flagged", args
	case tile == engine.Flagged:
		return "nothing.flagged", args
	case tile == engine.Covered && move.Action == engine.Unflag:
		return "nothing.no-flag", args
	case tile == engine.Covered:
		return "nothing.not-a-number", args
	case !chords:
		return "nothing.already-open", args
	}
	flags := 0
	for n := range view.Neighbours(move.Cell) {
		if view.At(n) == engine.Flagged {
			flags++
		}
	}
	if flags != int(tile) {
		args["Shows"], args["Flags"] = strconv.Itoa(int(tile)), strconv.Itoa(flags)
		return "nothing.chord", args
	}
	return "nothing.all-open", args
}

// pickedCells handles a button or menu that does one thing to its cells, and then any further moves.
func pickedCells(action engine.Action, then ...engine.Move) handler {
	return func(b *Bot, r *request) (reply, error) {
		return b.onGame(r, func(t *table) error { return b.playPicks(r, t, action, then...) })
	}
}

func (b *Bot) playPicks(r *request, t *table, action engine.Action, then ...engine.Move) error {
	var moves []engine.Move
	for _, name := range r.picks() {
		cell, err := cellOn(t, name)
		if err != nil {
			return err
		}
		moves = append(moves, engine.Move{Action: action, Cell: cell})
	}
	return b.play(r, t, append(moves, then...))
}

// cellOn reads a cell's name from a control.
func cellOn(t *table, name string) (engine.Cell, error) {
	cell, err := engine.ParseCell(name)
	if err != nil || !t.match.Settings().Spec.Contains(cell) {
		return engine.Cell{}, errUnknownControl
	}
	return cell, nil
}

// dig opens nothing once the player has switched to flags: the tap came from a
// copy that had not caught up, and was meant to flag.
func (b *Bot) dig(r *request) (reply, error) {
	return b.onGame(r, func(t *table) error {
		if !t.Game.Look.Flagging {
			return b.playPicks(r, t, engine.Open)
		}
		t.unchanged = true
		t.note("nothing.flag-mode", nil)
		return nil
	})
}

func (b *Bot) sweep(r *request) (reply, error) {
	return b.onGame(r, func(t *table) error { return b.play(r, t, []engine.Move{{Action: engine.Sweep}}) })
}

// typing is text that a player typed, and the verb that it starts under.
type typing struct {
	text   string
	action engine.Action
}

// playTyped reads all of the text before it plays any.
func (b *Bot) playTyped(r *request, typed ...typing) (reply, error) {
	return b.onGame(r, func(t *table) error {
		var moves []engine.Move
		size := t.match.Settings().Spec.Size
		for _, part := range typed {
			more, err := engine.ParseMoves(part.text, part.action, size)
			if cause, misread := errors.AsType[*engine.ParseError](err); misread {
				return misreading{cause, size, typed}
			} else if err != nil {
				return err
			}
			if len(typed) > 1 && more[0].Action == engine.ToggleFlag {
				more[0].Action = engine.Flag // it is one of several cells, and must guard the rest
			}
			moves = append(moves, more...)
		}
		return b.play(r, t, moves)
	})
}

func typedCells(action engine.Action) handler {
	return func(b *Bot, r *request) (reply, error) {
		return b.playTyped(r, typing{option[string](r, "cells"), action})
	}
}

func (b *Bot) directMessage(r *request) (reply, error) {
	profile, err := b.store.Profile(r.player())
	if err != nil {
		return reply{}, fmt.Errorf("load a profile: %w", err)
	}
	r.words = locale.For(profile.Locale)
	largest := engine.Size{Columns: engine.MaxColumns, Rows: engine.MaxRows}
	_, err = engine.ParseMoves(r.text, engine.Open, largest)
	if cause, misread := errors.AsType[*engine.ParseError](err); misread && isChatter(cause) {
		return reply{}, chatter(cause)
	}
	return b.playTyped(r, typing{r.text, engine.Open})
}

func isChatter(e *engine.ParseError) bool {
	return e.Cause == engine.NoCells || e.Cause == engine.NotUnderstood
}

// openForm takes no lock, since a form cannot be deferred.
func (b *Bot) openForm(r *request) (reply, error) {
	game, err := b.store.Game(r.path.Game)
	if err != nil {
		return reply{}, fmt.Errorf("load game %d: %w", r.path.Game, err)
	}
	if !game.Match.Admits(r.player()) || game.Match.State() != match.Running {
		return b.onGame(r, lookOnly)
	}
	return reply{form: new(screen.Form(r.words, game))}, nil
}

// playForm sets the flags first, so that they guard against a slip in the cells to open.
func (b *Bot) playForm(r *request) (reply, error) {
	typed := slices.DeleteFunc([]typing{
		{r.interaction.Data.Field(screen.FlagField), engine.Flag},
		{r.interaction.Data.Field(screen.OpenField), engine.Open},
	}, func(t typing) bool { return strings.TrimSpace(t.text) == "" })
	if len(typed) == 0 {
		typed = []typing{{}}
	}
	return b.playTyped(r, typed...)
}
