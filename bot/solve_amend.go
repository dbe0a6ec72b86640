package bot

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// byAsker guards the controls that change an answer for everyone.
func byAsker(handle positionHandler) handler {
	return onPosition(func(b *Bot, r *request, position read.Position) (reply, error) {
		if !r.path.AskedBy(r.player()) {
			return reply{}, refusal{key: "unsolved.not-asker"}
		}
		return handle(b, r, position)
	})
}

func (b *Bot) setWhole(r *request, position read.Position) (reply, error) {
	position.Cut = 0
	return b.answerPosition(r, position)
}

func (b *Bot) askTotal(r *request, position read.Position) (reply, error) {
	return reply{form: new(screen.TotalForm(r.words, r.path, position))}, nil
}

// setTotal takes the total away again if the field is left empty.
func (b *Bot) setTotal(r *request, position read.Position) (reply, error) {
	total, err := typedTotal(r)
	position.Mines = 0
	if err == nil && total != 0 {
		position, err = position.WithTotal(total)
	}
	if err != nil {
		return reply{}, err
	}
	return b.answerPosition(r, position)
}

// typedTotal gives zero for an empty field.
func typedTotal(r *request) (int, error) {
	text := strings.TrimSpace(width.Fold.String(r.interaction.Data.Field(screen.TotalField)))
	total, err := strconv.Atoi(text)
	if text != "" && (err != nil || total < 1) {
		return 0, refusal{"unsolved.not-a-total", locale.Args{"Typed": locale.Plain(text, longestQuote)}}
	}
	return total, nil
}

func (b *Bot) askCorrections(r *request, _ read.Position) (reply, error) {
	return reply{form: new(screen.CorrectionForm(r.words, r.path))}, nil
}

// correctCells makes all of the corrections or none.
func (b *Bot) correctCells(r *request, position read.Position) (reply, error) {
	typed := r.interaction.Data.Field(screen.CorrectionsField)
	text := strings.ToUpper(width.Fold.String(typed))
	corrections := correction.FindAllStringSubmatch(text, -1)
	if len(corrections) == 0 || strings.TrimSpace(correction.ReplaceAllString(text, "")) != "" {
		return reply{}, refusal{"unsolved.not-a-correction", locale.Args{"Typed": locale.Plain(typed, longestQuote)}}
	}
	for _, found := range corrections {
		name, symbol := found[1], found[2]
		cell, err := engine.ParseCell(name)
		if err != nil || !position.Contains(cell) {
			return reply{}, refusal{"unsolved.off-board", locale.Args{"Cell": name, "Last": position.CellAt(position.Cells() - 1).String()}}
		}
		position.Tiles[position.Index(cell)] = typedTile(symbol)
	}
	return b.answerPosition(r, position)
}

// correction is a cell and what it shows, as in C4=2, with whatever parts it from the next.
var correction = regexp.MustCompile(`([A-Z]{1,2}\d{1,2})[\s=:]+([0-8F.?。])(?:[\s,;、]+|$)`)

func typedTile(symbol string) engine.Tile {
	if number, err := strconv.Atoi(symbol); err == nil {
		return engine.Tile(number)
	}
	if symbol == "F" {
		return engine.Flagged
	}
	return engine.Covered
}
