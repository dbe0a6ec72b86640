package screen

import (
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// These verbs, AskStrike and Strike mean a server's tables, or the global ones
// if their argument starts with globalMark.
const (
	ShowStrikes Verb = "strikes" // a page, from 0
	Lift        Verb = "lift"    // the pick is a player
)

const globalMark = "global:"

func (s Scope) path(verb Verb, arg string) Path {
	if s == Global {
		arg = globalMark + arg
	}
	return Path{Verb: verb, Arg: arg}
}

// CutScope splits the argument of a strike's control into its scope and the rest.
func CutScope(arg string) (Scope, string) {
	if rest, global := strings.CutPrefix(arg, globalMark); global {
		return Global, rest
	}
	return Server, arg
}

var (
	tablesKeys  = map[Scope]string{Server: "strike.server-tables", Global: "strike.global-tables"}
	confirmKeys = map[Scope]string{Server: "strike.confirm", Global: "strike.confirm-global"}
	struckKeys  = map[Scope]string{Server: "strike.told", Global: "strike.told-global"}
)

// StrikePanel asks whom to strike: one of the page's players, or anyone else. It also lists those who are struck.
func (l Leaderboard) StrikePanel(list StrikeList) discord.Message {
	var options []discord.MenuOption
	for _, entry := range l.Page.Entries {
		options = append(options, l.rowOption(entry, playerArg(entry.Player)))
	}
	scope := l.Query.Scope
	list.Note = l.Words.Fill("strike.pick", locale.Args{"Tables": l.Words.Say(tablesKeys[scope])})
	message := list.Message()
	message.Components = append(filledRows(
		menuRow(scope.path(AskStrike, ""), l.Words.Say("strike.menu"), options),
		discord.Row(discord.UserMenu(scope.path(AskStrike, "anyone").String(), l.Words.Say("strike.anyone"))),
	), message.Components...)
	return message
}

// ConfirmStrike asks a manager or the owner to be sure.
func ConfirmStrike(words locale.Words, scope Scope, player play.Listed) discord.Message {
	return confirmation(words, words.Fill(confirmKeys[scope], locale.Args{"Name": listedName(words, player)}),
		scope.path(Strike, playerArg(player.Player)), words.Say("strike.yes"))
}

// ToldOfStrike tells a player which tables they are struck from. It is nil for none.
func ToldOfStrike(words locale.Words, from play.Struck) *discord.Message {
	if from == (play.Struck{}) {
		return nil
	}
	return new(Notice(markdown(narrate.Struck(words, from))))
}

// StrikeList is a page of the players who are struck, with a way to lift each strike.
type StrikeList struct {
	Words   locale.Words
	Scope   Scope
	Strikes play.Strikes
	Note    string
}

// After gives the list under a message about one player, whose blanks are Name and Tables.
func (s StrikeList) After(key string, player play.Listed) StrikeList {
	s.Note = s.Words.Fill(key, locale.Args{"Name": listedName(s.Words, player), "Tables": s.Words.Say(tablesKeys[s.Scope])})
	return s
}

// Message is for the asker alone.
func (s StrikeList) Message() discord.Message {
	text := []string{s.Note, small(s.Words.Say("strike.none"))}
	if s.Strikes.Total > 0 {
		text[1] = s.Words.Plural("strike.list", s.Strikes.Total, nil)
	}
	var options []discord.MenuOption
	for _, player := range s.Strikes.Players {
		// The end of an ID tells apart players who have the same name, or none.
		id := playerArg(player.Player)
		idEnd := s.Words.Fill("strike.id-end", locale.Args{"Digits": id[max(0, len(id)-4):]})
		text = append(text, small(phrases(listedName(s.Words, player), idEnd)))
		options = append(options, discord.MenuOption{Label: labelName(s.Words, player.Name), Value: id, Description: idEnd})
	}
	pages := pageButtons(s.Strikes.Number, s.Strikes.Total, func(number int) Path { return s.Scope.path(ShowStrikes, strconv.Itoa(number)) })
	message := Notice(lines(text...))
	message.Components = filledRows(menuRow(s.Scope.path(Lift, ""), s.Words.Say("strike.lift"), options), discord.Row(pages...))
	return message
}

// listedName leaves it to Discord to name someone whom the bot does not know. The mention pings nobody.
func listedName(words locale.Words, player play.Listed) string {
	if player.Name == "" && !player.Hidden {
		return mention(player.Player)
	}
	return plainName(words, player.Name)
}

func playerArg(p match.Player) string { return strconv.FormatUint(uint64(p), 10) }
