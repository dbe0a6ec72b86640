package screen

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

// Leaderboard is a page of a table, as one asker sees it.
type Leaderboard struct {
	Words    locale.Words
	Query    Query
	Page     storage.Page
	Asker    string // a name
	InServer bool
	// Manages offers the asker a way to strike an entry.
	Manages bool
	Note    string
}

var scopeKeys = map[Scope]string{Server: "table.server", Global: "table.global"}

// Message lists the page, with menus that reach every other table.
func (l Leaderboard) Message() discord.Message {
	q := l.Query
	var level string
	if q.byLevel() {
		level = l.levelName(q.Level, q.Board)
	}
	chosen := contests[q.contestIndex()]
	text := []string{phrases(chosen.emoji+" **"+l.Words.Say(chosen.key)+"**", level, l.Words.Say(scopeKeys[q.Scope])), l.Note}
	for _, entry := range l.Page.Entries {
		text = append(text, fmt.Sprintf("%s %s · **%s**", place(entry.Rank), plainName(l.Words, entry.Name), l.value(entry)))
	}
	switch {
	case l.Page.Total == 0:
		text = append(text, l.Words.Say("table.empty"))
	case l.Page.Own.Rank == 0:
		text = append(text, small(l.Words.Fill("table.absent", locale.Args{"Name": plainName(l.Words, l.Asker)})))
	case l.Aside() == nil:
		text = append(text, small(l.ownRank()))
	}
	return discord.Message{Content: lines(text...), Components: components{l.contestMenu(), l.levelMenu(), l.buttons()}}
}

// Aside tells an asker who hides their name their rank in private. It is nil for anyone else.
func (l Leaderboard) Aside() *discord.Message {
	if l.Page.Own.Rank == 0 || l.Page.Own.Name != "" {
		return nil
	}
	return new(Notice(l.ownRank()))
}

func (l Leaderboard) ownRank() string {
	own := l.Page.Own
	return l.Words.Fill("table.own", locale.Args{
		"Name": plainName(l.Words, l.Asker), "Rank": strconv.Itoa(own.Rank), "Total": strconv.Itoa(l.Page.Total), "Score": l.value(own),
	})
}

func place(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return fmt.Sprintf("`%2d`", rank)
}

func (l Leaderboard) levelName(level engine.Level, board match.Board) string {
	return phrases(narrate.Level(l.Words, level), narrate.Kind(l.Words, board))
}

func (l Leaderboard) value(entry storage.Entry) string {
	value := int(entry.Value)
	switch l.Query.Contest {
	case storage.Duels:
		return l.Words.Fill("table.rating", locale.Args{"Rating": strconv.Itoa(value)})
	case storage.Streaks:
		return l.Words.Plural("table.wins", value, nil)
	case storage.Ladder:
		return l.Words.Fill("table.rung", locale.Args{"Rung": strconv.Itoa(value)})
	}
	return l.Words.Duration(time.Duration(entry.Value) * time.Millisecond)
}

func (l Leaderboard) contestMenu() discord.Component {
	var options []discord.MenuOption
	for i, c := range contests {
		q := l.Query
		q.Contest, q.Period, q.Page = c.contest, c.period, 0
		if c.contest == storage.Duels {
			q.Scope = Server
		}
		if l.InServer || q.Scope == Global {
			options = append(options, discord.MenuOption{
				Label: l.Words.Say(c.key), Value: q.String(), Emoji: discord.NewEmoji(c.emoji), Default: i == l.Query.contestIndex(),
			})
		}
	}
	return discord.Row(discord.Menu(Path{Verb: ShowTable, Arg: "contest"}.String(), "", 1, options))
}

func (l Leaderboard) levelMenu() discord.Component {
	var options []discord.MenuOption
	for _, board := range []match.Board{match.NoGuess, match.Classic} {
		for _, level := range engine.Levels() {
			q := l.Query
			q.Level, q.Board, q.Page = level, board, 0
			if q.byLevel() {
				options = append(options, discord.MenuOption{
					Label: l.levelName(level, board), Value: q.String(), Default: level == l.Query.Level && board == l.Query.Board,
				})
			}
		}
	}
	return discord.Row(discord.Menu(Path{Verb: ShowTable, Arg: "level"}.String(), l.Words.Say("table.one-level"), 1, options))
}

func (l Leaderboard) buttons() discord.Component {
	button := func(verb Verb, q Query, emoji, label string) discord.Component {
		return discord.Button(Path{Verb: verb, Arg: q.String()}.String(), discord.Grey, emoji, label)
	}
	previous, next, other := l.Query, l.Query, l.Query
	previous.Page--
	next.Page++
	other.Scope, other.Page = map[Scope]Scope{Server: Global, Global: Server}[other.Scope], 0
	buttons := components{
		button(ShowTable, previous, "◀️", "").DisabledIf(previous.Page < 0),
		button(ShowTable, next, "▶️", "").DisabledIf(next.Page*PageSize >= l.Page.Total),
	}
	if l.InServer && other.Valid() {
		buttons = append(buttons, button(ShowTable, other, "", l.Words.Say(scopeKeys[other.Scope])))
	}
	if l.Manages && l.Query.Scope == Server && len(l.Page.Entries) > 0 {
		buttons = append(buttons, button(PickStrike, l.Query, "", l.Words.Say("strike.start")))
	}
	return discord.Row(buttons...)
}

// StrikeMessage asks a manager which of the page's players to strike.
func (l Leaderboard) StrikeMessage() discord.Message {
	var options []discord.MenuOption
	for _, entry := range l.Page.Entries {
		name := cmp.Or(locale.Line(entry.Name, longestName), l.Words.Say("player.anonymous"))
		options = append(options, discord.MenuOption{
			Label: fmt.Sprintf("%d. %s", entry.Rank, name), Value: playerArg(entry.Player), Description: l.value(entry),
		})
	}
	menu := discord.Menu(Path{Verb: AskStrike}.String(), l.Words.Say("strike.menu"), 1, options)
	return discord.Message{Content: l.Words.Say("strike.pick"), Components: components{discord.Row(menu)}, Private: true}
}

// ConfirmStrike asks a manager to be sure.
func ConfirmStrike(words locale.Words, player match.Player, name string) discord.Message {
	return confirmation(words.Fill("strike.confirm", locale.Args{"Name": plainName(words, name)}),
		Path{Verb: Strike, Arg: playerArg(player)}, words.Say("strike.yes"))
}

// Struck tells a manager that it is done.
func Struck(words locale.Words, name string) discord.Message {
	return Notice(words.Fill("strike.done", locale.Args{"Name": plainName(words, name)}))
}

func playerArg(p match.Player) string { return strconv.FormatUint(uint64(p), 10) }
