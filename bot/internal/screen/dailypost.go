package screen

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// RefreshPost is the verb of the daily post's Refresh button. Its argument is the post's date.
const RefreshPost Verb = "refresh-post"

// DailyPost invites a server to the day's board.
type DailyPost struct {
	Words locale.Words
	play.Bulletin
	// Role is mentioned, unless it is zero.
	Role uint64
}

// Invitation is the post without its standings, and so without any word that a player wrote.
func (p DailyPost) Invitation() discord.Message {
	date := p.Day.Start().Format(time.DateOnly)
	return discord.Message{
		PingRole: discord.ID(p.Role),
		Content: lines(
			phrases("📅 **"+p.Words.Fill("daily.title", locale.Args{"Date": date})+"**", roleMention(p.Role)),
			small(p.Words.Fill("post.invitation", locale.Args{"Time": localTime((p.Day + 1).Start())}))),
		Components: components{discord.Row(
			discord.Button(Path{Verb: PlayDaily}.String(), discord.Green, "", p.Words.Say("daily.name")),
			dailyPuzzleButton(p.Words, discord.Blue),
			discord.Button(Path{Verb: RefreshPost, Arg: date}.String(), discord.Grey, "", p.Words.Say("post.refresh")))},
	}
}

// Message is the whole post. As an edit it keeps the role's mention, and notifies nobody.
func (p DailyPost) Message() discord.Message {
	message := p.Invitation()
	todayKey, yesterdayKey := "post.today", "post.yesterday"
	if p.Past {
		todayKey, yesterdayKey = "post.that-day", "post.day-before"
	}
	today := cmp.Or(p.dayTables(todayKey, p.Today), lines("**"+p.Words.Say(todayKey)+"**", p.Words.Say("post.nobody")))
	month := lines(p.table(p.Words.Say("post.month"), p.Month, p.points), p.crown())
	for _, part := range []string{today, p.puzzle(), p.dayTables(yesterdayKey, p.Yesterday), month} {
		if part != "" {
			message.Content += "\n\n" + part
		}
	}
	return message
}

// dayTables names the input only where someone used the tap board.
func (p DailyPost) dayTables(titleKey string, tables play.DayTables) string {
	title := p.Words.Say(titleKey)
	took := func(e storage.Entry) string { return p.Words.Duration(time.Duration(e.Value) * time.Millisecond) }
	if tables.Tap.Total == 0 {
		return p.table(title, tables.Chat, took)
	}
	return lines(
		p.table(phrases(title, p.Words.Say("post.in-chat")), tables.Chat, took),
		p.table(phrases(title, p.Words.Say("post.on-tap-board")), tables.Tap, took))
}

func (p DailyPost) table(title string, page storage.Page, value func(storage.Entry) string) string {
	if len(page.Entries) == 0 {
		return ""
	}
	rows := []string{"**" + title + "**"}
	for _, entry := range page.Entries {
		rows = append(rows, place(entry.Rank)+" "+phrases(p.name(entry), value(entry)))
	}
	// An archived table has lost count of those below its top.
	if rest := page.Total - len(page.Entries); rest > 0 && !page.Archived {
		rows = append(rows, small(p.Words.Fill("post.more", locale.Args{"Count": strconv.Itoa(rest)})))
	}
	return lines(rows...)
}

// name is cut short, so that twenty of them fit a message however many of their characters need escaping.
func (p DailyPost) name(entry storage.Entry) string {
	const longest = 24
	return plainName(p.Words, locale.Line(entry.Name, longest))
}

func (p DailyPost) points(entry storage.Entry) string {
	return p.Words.Plural("table.points", int(entry.Value), nil)
}

func (p DailyPost) crown() string {
	if len(p.Champions) == 0 {
		return ""
	}
	key := "post.champion"
	if p.Unsettled {
		key = "post.leader"
	}
	return p.Words.Plural(key, len(p.Champions), locale.Args{"Names": championNames(p.Words, p.Champions), "Points": p.points(p.Champions[0])})
}

// championNames keeps to a few short names, so that a message has room for them.
func championNames(words locale.Words, champions []storage.Entry) string {
	const most, longest = 3, 16
	var names []string
	for _, champion := range champions {
		names = append(names, "**"+plainName(words, locale.Line(champion.Name, longest))+"**")
	}
	return words.List(names, most)
}

// PostDay reads the argument of RefreshPost.
func PostDay(arg string) (day match.Day, ok bool) {
	date, err := time.Parse(time.DateOnly, arg)
	return match.DayOf(date), err == nil
}

// localTime is markup for a time of day, which each client shows in its own zone.
func localTime(t time.Time) string { return fmt.Sprintf("<t:%d:t>", t.Unix()) }

// localDate is the same for a date.
func localDate(t time.Time) string { return fmt.Sprintf("<t:%d:d>", t.Unix()) }

func roleMention(role uint64) string {
	if role == 0 {
		return ""
	}
	return fmt.Sprintf("<@&%d>", role)
}

func (p DailyPost) puzzle() string {
	top := p.Puzzle
	top.Total = len(top.Entries) // the title has the count
	return p.table(p.Words.Plural("post.puzzle", p.Puzzle.Total, nil), top, func(e storage.Entry) string { return puzzleMark(p.Words, e) })
}
