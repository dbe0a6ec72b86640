package bot

import (
	"cmp"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/storage"
)

var tablesFeature = feature{
	commands:  tableCommands,
	onCommand: map[string]handler{"leaderboard": (*Bot).leaderboard, "stats": (*Bot).stats},
	onControl: map[screen.Verb]handler{
		screen.ShowTable:  (*Bot).turnPage,
		screen.PickStrike: (*Bot).pickStrike,
		screen.AskStrike:  (*Bot).askStrike,
		screen.Strike:     (*Bot).strike,
	},
}

func tableCommands() []discord.Command {
	return []discord.Command{
		command("leaderboard", "command.leaderboard", levelParameter(), boardParameter(),
			choices("scope", "option.scope", "server", "table.server", "global", "table.global"),
			choices("period", "option.period", "all", "choice.all-time", "month", "choice.month", "week", "choice.week")),
		command("stats", "command.stats", parameter(discord.UserParameter, "player", "option.player")),
	}
}

func (b *Bot) leaderboard(r *request) (reply, error) {
	r.answer.ExpectPublic(true)
	p, err := b.games.Preferences(r.player())
	if err != nil {
		return reply{}, err
	}
	scope := screen.Server
	if r.who.Guild == 0 {
		scope = screen.Global
	}
	table, err := b.readTable(r, screen.Query{
		Contest: storage.Times,
		Period:  cmp.Or(option[storage.Period](r, "period"), storage.AllTime),
		Level:   cmp.Or(option[engine.Level](r, "level"), p.Level),
		Board:   cmp.Or(option[match.Board](r, "board"), p.Board),
		Scope:   cmp.Or(option[screen.Scope](r, "scope"), scope),
	})
	if err != nil {
		return reply{}, err
	}
	return reply{message: table.Message(), aside: table.Aside()}, nil
}

func (b *Bot) turnPage(r *request) (reply, error) {
	query, _ := screen.ParseQuery(r.pick()) // readTable refuses an invalid one
	table, err := b.readTable(r, query)
	if err != nil {
		return reply{}, err
	}
	return reply{message: table.Message(), aside: table.Aside(), inPlace: true}, nil
}

func (b *Bot) readTable(r *request, q screen.Query) (table screen.Leaderboard, err error) {
	table = screen.Leaderboard{Words: r.words, Asker: r.who.Name, InServer: r.who.Guild != 0, Manages: r.interaction.ManagesServer()}
	if q.Scope == screen.Server && !table.InServer {
		q.Scope, table.Note = screen.Global, r.words.Say("table.no-server")
	}
	if !q.Valid() {
		return table, errUnknownControl
	}
	for {
		table.Query = q
		table.Page, err = b.games.Leaderboard(q.Table(r.who.Guild, r.who.At), r.player(), q.Page*screen.PageSize, screen.PageSize)
		if err != nil {
			return table, err
		}
		// A table can shrink under an old button, as when a new week starts.
		last := max(0, table.Page.Total-1) / screen.PageSize
		if q.Page <= last {
			return table, nil
		}
		q.Page = last
	}
}

var errNotManager = refusal{key: "refuse.not-manager"}

func (b *Bot) pickStrike(r *request) (reply, error) {
	if !r.interaction.ManagesServer() {
		return reply{}, errNotManager
	}
	query, _ := screen.ParseQuery(r.pick())
	query.Scope = screen.Server
	table, err := b.readTable(r, query)
	if err != nil {
		return reply{}, err
	}
	return post(table.StrikeMessage())
}

// strikeTarget checks the asker's right at every step, since it can be taken away between them.
func (b *Bot) strikeTarget(r *request) (player match.Player, name string, err error) {
	if !r.interaction.ManagesServer() {
		return 0, "", errNotManager
	}
	id, err := strconv.ParseUint(r.pick(), 10, 64)
	if err != nil {
		return 0, "", errUnknownControl
	}
	profile, err := b.games.Profile(match.Player(id))
	return match.Player(id), profile.Name, err
}

func (b *Bot) askStrike(r *request) (reply, error) {
	player, name, err := b.strikeTarget(r)
	if err != nil {
		return reply{}, err
	}
	return replace(screen.ConfirmStrike(r.words, player, name))
}

func (b *Bot) strike(r *request) (reply, error) {
	player, name, err := b.strikeTarget(r)
	if err != nil {
		return reply{}, err
	}
	if err := b.games.Strike(r.who.Guild, player); err != nil {
		return reply{}, err
	}
	return replace(screen.Struck(r.words, name))
}
