package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// ReplayRow opens the replay of a leaderboard's row. Its argument is the Query, and the pick is the game.
const ReplayRow Verb = "replay-row"

// controls leaves out those that this table has no use for.
func (l Leaderboard) controls() components {
	return filledRows(l.contestMenu(), l.levelMenu(), l.periodMenu(), l.replayMenu(), discord.Row(l.buttons()...))
}

func filledRows(rows ...discord.Component) components {
	return slices.DeleteFunc(rows, func(row discord.Component) bool { return len(row.Components) == 0 })
}

// menuRow is empty if there is nothing to pick.
func menuRow(path Path, placeholder string, options []discord.MenuOption) discord.Component {
	if len(options) == 0 {
		return discord.Row()
	}
	return discord.Row(discord.Menu(path.String(), placeholder, 1, options))
}

func (l Leaderboard) contestMenu() discord.Component {
	var options []discord.MenuOption
	for _, c := range tableNames {
		q := l.Query
		q.Contest, q.Span, q.Page, q.Day = c.contest, c.span, 0, 0
		if q.rules().ServerOnly {
			q.Scope = Server
		}
		if l.InServer || q.Scope == Global {
			options = append(options, discord.MenuOption{
				Label: l.Words.Say(c.key), Value: q.String(), Emoji: discord.NewEmoji(c.emoji),
				Default: c == l.Query.name() && l.Query.age(l.Now) == 0,
			})
		}
	}
	return menuRow(Path{Verb: ShowTable, Arg: "contest"}, l.Words.Say("table.another"), options)
}

func (l Leaderboard) levelMenu() discord.Component {
	if !l.Query.rules().ByLevel {
		return discord.Row()
	}
	var options []discord.MenuOption
	for _, board := range match.Boards() {
		for _, level := range engine.Levels() {
			q := l.Query
			q.Level, q.Board, q.Page = level, board, 0
			options = append(options, discord.MenuOption{
				Label: levelAndKind(l.Words, level, board), Value: q.String(), Default: level == l.Query.Level && board == l.Query.Board,
			})
		}
	}
	return menuRow(Path{Verb: ShowTable, Arg: "level"}, "", options)
}

var earlierKeys = map[match.Span]string{match.OneDay: "table.earlier-days", match.Week: "table.earlier-weeks", match.Month: "table.earlier-months"}

func (l Leaderboard) periodMenu() discord.Component {
	span, inView := l.Query.span(), l.Query.age(l.Now)
	if span == match.AllTime {
		return discord.Row()
	}
	var options []discord.MenuOption
	ages := offeredAges(span, inView)
	for i, age := range ages {
		q := l.Query
		if q.Page, q.Day = 0, 0; age > 0 {
			q.Day = span.Back(l.today(), age)
		}
		// With the current period in view, the placeholder says what the menu is for.
		option := discord.MenuOption{Label: periodName(l.Words, span, l.today(), age), Value: q.String(), Default: age == inView && age > 0}
		if i > 0 && ages[i-1] < age-1 && !slices.Contains(ages, age+1) {
			option.Description = l.Words.Say("table.jump")
		}
		options = append(options, option)
	}
	return menuRow(Path{Verb: ShowTable, Arg: "period"}, l.Words.Say(earlierKeys[span]), options)
}

func (l Leaderboard) replayMenu() discord.Component {
	var options []discord.MenuOption
	for _, entry := range l.Page.Entries {
		if entry.Game != 0 {
			// The game's ID, unlike the player's, does not give a hidden name away.
			options = append(options, l.rowOption(entry, strconv.FormatUint(entry.Game, 10)))
		}
	}
	// The rows must still be found once their period has ended.
	q := l.Query
	q.Day = q.day(l.Now)
	return menuRow(Path{Verb: ReplayRow, Arg: q.String()}, l.Words.Say("table.replay"), options)
}

func (l Leaderboard) rowOption(entry storage.Entry, value string) discord.MenuOption {
	return discord.MenuOption{
		Label: fmt.Sprintf("%d. %s", entry.Rank, labelName(l.Words, entry.Name)), Value: value, Description: phrases(l.value(entry), l.details(entry)),
	}
}

// labelName is plainName for a control, which takes no markdown.
func labelName(words locale.Words, name string) string {
	return cmp.Or(locale.Line(name, longestName), words.Say("player.anonymous"))
}

// pageButtons turn the pages of a list of total lines. There are none if it has one page.
func pageButtons(number, total int, pathOf func(number int) Path) components {
	if total <= PageSize {
		return nil
	}
	return components{
		discord.Button(pathOf(number-1).String(), discord.Grey, "◀️", "").DisabledIf(number == 0),
		discord.Button(pathOf(number+1).String(), discord.Grey, "▶️", "").DisabledIf((number+1)*PageSize >= total),
	}
}

func (l Leaderboard) buttons() components {
	buttons := pageButtons(l.Page.Number, l.Page.Total, func(number int) Path {
		q := l.Query
		q.Page = number
		return Path{Verb: ShowTable, Arg: q.String()}
	})
	add := func(verb Verb, q Query, key string) {
		buttons = append(buttons, discord.Button(Path{Verb: verb, Arg: q.String()}.String(), discord.Grey, "", l.Words.Say(key)))
	}
	otherScope, otherInput := l.Query, l.Query
	otherScope.Scope, otherScope.Page = map[Scope]Scope{Server: Global, Global: Server}[l.Query.Scope], 0
	otherInput.Input, otherInput.Page = play.OtherInput(l.Query.Input), 0
	if l.InServer && otherScope.Valid() {
		add(ShowTable, otherScope, scopeKeys[otherScope.Scope])
	}
	if l.hasBothInputs() {
		add(ShowTable, otherInput, inputKeys[otherInput.Input])
	}
	if l.MayStrike {
		add(PickStrike, l.Query, "strike.start")
	}
	return buttons
}
