package bot

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// typing is text that a player typed, and the verb that it starts under.
type typing struct {
	text   string
	action engine.Action
}

// playTyped reads all of the text before it plays any.
func (b *Bot) playTyped(r *request, typed ...typing) (reply, error) {
	return b.onMeantGame(r, func(r *request, game play.Snapshot) (reply, error) {
		// That the game is over, or another's, says more than any typo would.
		if !game.Admits(r.player()) {
			return reply{}, &play.Refusal{Cause: match.ErrNotYours, Game: game}
		} else if game.State != match.Running {
			return b.showRefusal(r, &play.Refusal{Cause: match.ErrNotRunning, Game: game})
		}
		moves, err := readMoves(typed, game.View.Size)
		if err != nil {
			return reply{}, err
		}
		turn, err := b.games.Move(r.ctx, r.who, game.ID, play.Batch{Moves: moves})
		if err != nil {
			return b.showRefusal(r, err)
		}
		if turn.StartedClock {
			return b.show(r, turn, showing{notes: []string{r.words.Say("note.first-seen")}})
		}
		return b.show(r, b.followFocus(r, turn), showing{})
	})
}

func readMoves(typed []typing, size engine.Size) (moves []engine.Move, err error) {
	for _, part := range typed {
		more, err := engine.ParseMoves(part.text, part.action, size)
		if cause, misread := errors.AsType[*engine.ParseError](err); misread {
			return nil, misreading{cause, size, typed}
		} else if err != nil {
			return nil, err
		}
		if len(typed) > 1 && more[0].Action == engine.ToggleFlag {
			more[0].Action = engine.Flag // it is one of several cells, and must guard the rest
		}
		moves = append(moves, more...)
	}
	return moves, nil
}

func typedCells(action engine.Action) handler {
	return func(b *Bot, r *request) (reply, error) {
		return b.playTyped(r, typing{option[string](r, "cells"), action})
	}
}

// directMessage plays the text. A picture, or text that is a board and no move, is solved instead.
func (b *Bot) directMessage(r *request) (reply, error) {
	profile, err := b.games.Profile(r.player())
	if err != nil {
		return reply{}, err
	}
	r.words = locale.For(profile.Locale)
	largest := engine.Size{Columns: engine.MaxColumns, Rows: engine.MaxRows}
	_, err = engine.ParseMoves(r.text, engine.Open, largest)
	cause, misread := errors.AsType[*engine.ParseError](err)
	if misread && !namesCells(r.text) || slices.ContainsFunc(r.files, discord.Attachment.IsImage) {
		out, err := b.solve(r, question{files: r.files, text: r.text})
		if len(r.files) > 0 || !errors.Is(err, read.ErrNoBoard) {
			return orUnsolved(r, out, err)
		}
	}
	if misread && isChatter(cause) {
		return reply{}, chatter(r.text, cause)
	}
	return b.playTyped(r, typing{r.text, engine.Open})
}

var cellWord = regexp.MustCompile(`^[A-Za-z]\d{1,2}$`)

// namesCells tells moves with a slip in them from a board, since F, H and X are both columns and symbols.
func namesCells(text string) bool {
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;/-", r) }
	cells := 0
	for word := range strings.FieldsFuncSeq(strings.TrimRight(text, ".?!"), isBreak) {
		if cellWord.MatchString(word) {
			cells++
		} else if strings.ContainsAny(word, "0123456789.?#_*") {
			return false
		}
	}
	return cells > 1
}

func isChatter(e *engine.ParseError) bool {
	return e.Cause == engine.NoCells || e.Cause == engine.NotUnderstood
}

// openForm takes no lock, since a form cannot be deferred. It starts from any text that it last refused.
func (b *Bot) openForm(r *request) (reply, error) {
	game, err := b.games.Game(r.path.Game)
	if err != nil {
		return reply{}, err
	}
	if !game.Admits(r.player()) || game.State != match.Running {
		return b.showResult(r, showing{})(b.lookAtRunning(r))
	}
	var text screen.FormText
	b.unplayed.Update(r.player(), func(u *unplayed) {
		if u.game == game.ID {
			text = u.form
		}
	})
	return reply{form: new(screen.Form(r.words, game, text, r.path.Arg))}, nil
}

// playForm sets the flags first, so that they guard against a slip in the cells to open.
func (b *Bot) playForm(r *request) (reply, error) {
	text := screen.FormText{Open: r.interaction.Data.Field(screen.OpenField), Flag: r.interaction.Data.Field(screen.FlagField)}
	typed := slices.DeleteFunc([]typing{{text.Flag, engine.Flag}, {text.Open, engine.Open}},
		func(t typing) bool { return strings.TrimSpace(t.text) == "" })
	if len(typed) == 0 {
		typed = []typing{{}}
	}
	out, err := b.playTyped(r, typed...)
	kept := unplayed{}
	if typo, misread := errors.AsType[misreading](err); misread {
		kept = unplayed{game: r.path.Game, form: text}
		out, err = reply{message: screen.Typo(r.words, r.path.Game, typo.explain(r.words)), refused: true}, nil
	}
	b.unplayed.Update(r.player(), func(u *unplayed) { *u = kept })
	return out, err
}
