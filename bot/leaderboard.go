package bot

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/storage"
)

var tablesFeature = feature{
	commands:  tableCommands,
	onCommand: map[string]handler{"leaderboard": (*Bot).leaderboard, "stats": (*Bot).stats},
	onControl: map[screen.Verb]handler{
		screen.ShowTable:   (*Bot).showTable,
		screen.ReplayRow:   (*Bot).replayRow,
		screen.PickStrike:  (*Bot).pickStrike,
		screen.AskStrike:   (*Bot).askStrike,
		screen.Strike:      (*Bot).strike,
		screen.ShowStrikes: (*Bot).showStrikes,
		screen.Lift:        (*Bot).lift,
	},
}

func tableCommands() []discord.Command {
	return []discord.Command{
		command("leaderboard", "command.leaderboard", levelParameter(), boardParameter(match.Boards()...),
			choices("scope", "option.scope", "server", "table.server", "global", "table.global"),
			choices("period", "option.period", "all", "choice.all-time", "month", "choice.month", "week", "choice.week"),
			choices("input", "table.input", "chat", "table.chat", "tap", "table.tap")),
		command("stats", "command.stats", parameter(discord.UserParameter, "player", "option.player")),
	}
}

func (b *Bot) leaderboard(r *request) (reply, error) {
	r.answer.ExpectPublic(true)
	usual, err := b.games.UsualClass(r.player())
	if len(r.interaction.Data.Options) > 0 {
		var saved storage.Preferences
		saved, err = b.games.Preferences(r.player())
		usual = match.Class{Level: saved.Level, Board: saved.Board, Input: screen.ParseInput(option[string](r, "input"))}
	}
	if err != nil {
		return reply{}, err
	}
	scope := screen.Server
	if r.who.Guild == 0 {
		scope = screen.Global
	}
	table, err := b.readTable(r, screen.Query{
		Contest: match.Times,
		Span:    cmp.Or(option[match.Span](r, "period"), match.AllTime),
		Level:   cmp.Or(option[engine.Level](r, "level"), usual.Level),
		Board:   cmp.Or(option[match.Board](r, "board"), usual.Board),
		Scope:   cmp.Or(option[screen.Scope](r, "scope"), scope),
		Input:   usual.Input,
	})
	if err != nil {
		return reply{}, err
	}
	return reply{message: table.Message(), aside: table.Aside()}, nil
}

// showTable changes the asker's own leaderboard. From anyone else's, it gives them a private copy.
func (b *Bot) showTable(r *request) (reply, error) {
	query, _ := screen.ParseQuery(r.pick()) // readTable refuses an invalid one
	table, err := b.readTable(r, query)
	if err != nil {
		return reply{}, err
	}
	own := r.pressedPrivately() || match.Player(r.pressed().Asker()) == r.player()
	table.Private = r.pressedPrivately() || !own
	out := reply{message: table.Message(), inPlace: own && r.pressedGame() == 0}
	if !table.Page.Struck { // the command has told them of that
		out.aside = table.Aside()
	}
	return out, nil
}

func (b *Bot) readTable(r *request, q screen.Query) (table screen.Leaderboard, err error) {
	table = screen.Leaderboard{Words: r.words, Now: r.who.At, Asker: r.who.Name, InServer: r.who.Guild != 0, HasTapBoard: b.config.TapBoard != nil}
	if q.Scope == screen.Server && !table.InServer {
		q.Scope, table.Note = screen.Global, r.words.Say("table.no-server")
	}
	if !q.Valid() {
		return table, errUnknownControl
	}
	table.Page, err = b.games.TablePage(r.who, q.Table(r.who.Guild, r.who.At), q.Page, screen.PageSize)
	q.Page = table.Page.Number
	table.Query, table.MayStrike = q, b.mayStrike(r, q.Scope) == nil
	return table, err
}

func (b *Bot) replayRow(r *request) (reply, error) {
	query, valid := screen.ParseQuery(r.path.Arg)
	game, err := strconv.ParseUint(r.pick(), 10, 64)
	if !valid || err != nil {
		return reply{}, errUnknownControl
	}
	replay, err := b.games.ReplayRow(r.who, query.Table(r.who.Guild, r.who.At), game, screen.ReplayFrames)
	switch {
	case errors.Is(err, play.ErrRowChanged), errors.Is(err, play.ErrGone):
		return reply{}, refusal{key: "table.row-changed"}
	case errors.Is(err, play.ErrNotOver):
		return reply{}, refusal{key: "table.replay-closed"}
	case err != nil:
		return reply{}, err
	}
	return b.animate(r, replay, true)
}
