package screen

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

// Leaderboard is a page of a table, as one asker sees it.
type Leaderboard struct {
	Words locale.Words
	Query Query
	Page  play.TablePage
	Now   time.Time
	Asker string // a name
	// Private shows the page to the asker alone, so it can hold what others may not read.
	Private               bool
	InServer, HasTapBoard bool
	// MayStrike offers the asker a way to strike players from this scope.
	MayStrike bool
	Note      string
}

var (
	scopeKeys = map[Scope]string{Server: "table.server", Global: "table.global"}
	inputKeys = map[match.Input]string{match.Chat: "table.chat", match.Tap: "table.tap"}
)

// Message lists the page, with controls that reach every other table.
func (l Leaderboard) Message() discord.Message {
	text := []string{l.title(), small(l.subtitle()), l.Note, l.champion()}
	for _, entry := range l.Page.Entries {
		text = append(text, l.row(entry))
	}
	text = append(text, l.emptiness(), small(l.ownLine()), small(l.footnote()))
	return discord.Message{Content: lines(text...), Components: l.controls(), Private: l.Private}
}

// Aside tells the asker in private what a public page must not: that they are
// struck, or the rank of their hidden name. It is nil if there is no such thing.
func (l Leaderboard) Aside() *discord.Message {
	if l.Private || !l.ownIsSecret() {
		return nil
	}
	return new(Notice(l.own()))
}

func (l Leaderboard) today() match.Day { return match.DayOf(l.Now) }

func (l Leaderboard) title() string {
	name := l.Query.name()
	return phrases(name.emoji+" **"+l.Words.Say(name.title)+"**", periodName(l.Words, l.Query.span(), l.today(), l.Query.age(l.Now)))
}

func (l Leaderboard) subtitle() string {
	q := l.Query
	var board, input string
	if q.rules().ByLevel {
		board = levelAndKind(l.Words, q.Level, q.Board)
	} else if q.rules().Keeps == match.Only && len(l.Page.Entries) > 0 {
		board = l.threeBV(l.Page.Entries[0]) // everyone had the same board
	}
	if l.hasBothInputs() {
		input = l.Words.Say(inputKeys[q.Input])
	}
	return phrases(board, l.Words.Say(scopeKeys[q.Scope]), input)
}

// hasBothInputs is false where nobody could have tapped, so that such a host shows no trace of the tap board.
func (l Leaderboard) hasBothInputs() bool {
	return l.Query.rules().ByInput && (l.HasTapBoard || l.Query.Input == match.Tap || l.Page.OtherInput.Total > 0)
}

// row is laid out to fit the width of a phone: in small print, or on the podium with its details below.
func (l Leaderboard) row(entry storage.Entry) string {
	const longestRowName = 14
	name := cmp.Or(locale.Plain(entry.Name, longestRowName), l.Words.Say("player.anonymous"))
	result := phrases(place(entry.Rank)+" "+name, "**"+l.value(entry)+"**")
	if entry.Rank > match.PodiumSize {
		return small(phrases(result, l.details(entry)))
	}
	return lines(result, small(l.details(entry)))
}

func place(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return fmt.Sprintf("`%2d`", rank)
}

func levelAndKind(words locale.Words, level engine.Level, board match.Board) string {
	return phrases(narrate.Level(words, level), narrate.Kind(words, board))
}

func (l Leaderboard) value(entry storage.Entry) string {
	value := int(entry.Value)
	switch l.Query.rules().Unit {
	case match.MissesThenTime:
		return puzzleMark(l.Words, entry)
	case match.RatingPoints:
		return l.Words.Fill("table.rating", locale.Args{"Rating": strconv.Itoa(value)})
	case match.Wins:
		return l.Words.Plural("table.wins", value, nil)
	case match.Rungs:
		return l.Words.Fill("table.rung", locale.Args{"Rung": strconv.Itoa(value)})
	case match.Points:
		return l.Words.Plural("table.points", value, nil)
	}
	return l.Words.Duration(time.Duration(entry.Value) * time.Millisecond)
}

// details tells of the game behind an entry, except what the heading says for all of them.
func (l Leaderboard) details(entry storage.Entry) string {
	date := shortDate(l.Words, match.DayOf(entry.At), l.today())
	switch rules := l.Query.rules(); {
	case rules.Keeps != match.Best:
		return ""
	case rules.Unit == match.Milliseconds:
		return phrases(l.threeBV(entry), date)
	}
	return date
}

func (l Leaderboard) threeBV(entry storage.Entry) string {
	if entry.ThreeBV == 0 {
		return ""
	}
	return l.Words.Fill("table.three-bv", locale.Args{"ThreeBV": strconv.Itoa(entry.ThreeBV)})
}

func (l Leaderboard) emptiness() string {
	switch age := l.Query.age(l.Now); {
	case l.Page.Total > 0:
		return ""
	case age == 0:
		return l.Words.Say("table.empty")
	case age > history[l.Query.span()].kept:
		return l.Words.Say("table.expired")
	}
	return l.Words.Say("table.was-empty")
}

func (l Leaderboard) champion() string {
	if len(l.Page.Champions) == 0 {
		return ""
	}
	line := l.Words.Plural("table.champion", len(l.Page.Champions), locale.Args{
		"Names": championNames(l.Words, l.Page.Champions), "Month": monthAndYear(l.Words, l.Page.ChampionOf),
	})
	if !l.Page.Closes.IsZero() {
		return small(line) // an earlier month's
	}
	return line
}

func (l Leaderboard) ownIsSecret() bool {
	own := cmp.Or(l.Page.Own, l.Page.OtherInput.Own)
	return l.Page.Struck || own.Rank > 0 && own.Name == ""
}

func (l Leaderboard) ownLine() string {
	if l.ownIsSecret() && !l.Private {
		return ""
	}
	return l.own()
}

// own says where the asker stands.
func (l Leaderboard) own() string {
	name, own, other := plainName(l.Words, l.Asker), l.Page.Own, l.Page.OtherInput.Own
	switch {
	case l.Page.Struck:
		return l.Words.Say(struckKeys[l.Query.Scope])
	case own.Rank > 0 && l.Page.Archived:
		return l.Words.Fill("table.own-final", locale.Args{"Name": name, "Rank": strconv.Itoa(own.Rank)})
	case own.Rank > 0:
		return l.Words.Fill("table.own", locale.Args{
			"Name": name, "Rank": strconv.Itoa(own.Rank), "Total": strconv.Itoa(l.Page.Total), "Score": l.value(own),
		})
	case other.Rank > 0 && l.Query.Input == match.Chat:
		return l.Words.Fill("table.own-tap", locale.Args{"Name": name, "Rank": strconv.Itoa(other.Rank)})
	case other.Rank > 0:
		return l.Words.Fill("table.own-chat", locale.Args{"Name": name, "Rank": strconv.Itoa(other.Rank)})
	case l.Page.Total > 0 && l.Query.age(l.Now) == 0:
		return l.Words.Fill("table.absent", locale.Args{"Name": name})
	}
	return ""
}

func (l Leaderboard) footnote() string {
	open, when := !l.Page.Closes.IsZero(), locale.Relative(l.Page.Closes)
	switch {
	case open && l.Query.rules().Unit == match.Points:
		return l.Words.Fill("table.season-rule", locale.Args{
			"Clear": strconv.Itoa(match.ClearPoints), "When": when,
			"First": strconv.Itoa(match.RankBonus(1)), "Second": strconv.Itoa(match.RankBonus(2)), "Third": strconv.Itoa(match.RankBonus(3)),
		})
	case open && l.Page.Total > 0:
		return l.Words.Fill("table.replays-later", locale.Args{"When": when})
	case l.Page.Archived && l.Page.Total == PageSize:
		return l.Words.Say("table.top-ten")
	}
	return ""
}
