package screen

import (
	"cmp"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// story has a line for each thing that there is to tell, and none for what nobody has done.
func (p DailyPost) story() string {
	w := p.Words
	today, yesterday := w.Say("post.today"), w.Say("post.yesterday")
	if p.Past {
		today, yesterday = w.Say("post.that-day"), w.Say("post.day-before")
	}
	puzzle := locale.Sentences(p.solvers(today, p.Today.Puzzle), p.solvers(yesterday, p.Yesterday.Puzzle), p.streak())
	return lines(
		cmp.Or(puzzle, w.Fill("post.invitation", locale.Args{"Points": strconv.Itoa(match.ClearPoints)})),
		p.crown(), p.cup(),
		small(cmp.Or(p.fastest(today, p.Today), p.fastest(yesterday, p.Yesterday))), small(p.month()))
}

func (p DailyPost) solvers(day string, table storage.Page) string {
	if len(table.Entries) == 0 {
		return ""
	}
	args := locale.Args{"Day": day, "Name": boldName(p.Words, table.Entries[0].Name), "Number": strconv.Itoa(table.Total)}
	if table.Total == 1 {
		return p.Words.Fill("post.one-solver", args)
	}
	if table.Archived && table.Total == PageSize { // it has lost count of those below its top
		args["Number"] += "+"
	}
	return p.Words.Fill("post.solvers", args)
}

func (p DailyPost) streak() string {
	switch {
	case p.Streak < 2:
		return ""
	case p.Streak == play.LongestStreak:
		return p.Words.Say("post.year-streak")
	}
	return p.Words.Fill("post.streak", locale.Args{"Days": strconv.Itoa(p.Streak)})
}

// fastest names the daily board's leader in chat, and on the tap board.
func (p DailyPost) fastest(day string, tables play.DayTables) string {
	leader := func(table storage.Page, key string) string {
		if len(table.Entries) == 0 {
			return ""
		}
		first := table.Entries[0]
		return p.Words.Fill(key, locale.Args{"Name": boldName(p.Words, first.Name), "Time": p.Words.Duration(time.Duration(first.Value) * time.Millisecond)})
	}
	leaders := phrases(leader(tables.Chat, "post.in-chat"), leader(tables.Tap, "post.on-tap-board"))
	if leaders == "" {
		return ""
	}
	return p.Words.Fill("post.fastest", locale.Args{"Day": day, "Leaders": leaders})
}

func (p DailyPost) month() string {
	var leaders []string
	for _, entry := range p.Month.Entries {
		leaders = append(leaders, boldName(p.Words, entry.Name)+"\u00a0"+strconv.FormatInt(entry.Value, 10))
	}
	if leaders == nil {
		return ""
	}
	return p.Words.Fill("post.month", locale.Args{"Leaders": phrases(leaders...)})
}

func (p DailyPost) crown() string {
	if len(p.Champions) == 0 {
		return ""
	}
	key := "post.champion"
	if p.Unsettled {
		key = "post.leader"
	}
	points := p.Words.Plural("table.points", int(p.Champions[0].Value), nil)
	return p.Words.Plural(key, len(p.Champions), locale.Args{"Names": championNames(p.Words, p.Champions), "Points": points})
}

func (p DailyPost) cup() string {
	switch winner, won := p.Cup.Winner(); {
	case won:
		return p.Words.Fill("cup.won", locale.Args{"Name": boldName(p.Words, p.Cup.Names[winner.Player]), "Time": p.Words.Duration(winner.Time)})
	case p.Cup.Running():
		// Only the latest post is edited, so this must still read well once the cup is over.
		return p.Words.Fill("cup.running", locale.Args{"Date": localDate(p.Cup.Deadline), "Time": localTime(p.Cup.Deadline)})
	case p.CupTomorrow:
		return p.Words.Say("cup.coming")
	}
	return ""
}

// boldName is cut short, so that a sentence has room for it on a phone.
func boldName(words locale.Words, name string) string {
	const longest = 16
	return "**" + plainName(words, locale.Line(name, longest)) + "**"
}

// championNames keeps to a few names, so that a message has room for them.
func championNames(words locale.Words, champions []storage.Entry) string {
	const most = 3
	var names []string
	for _, champion := range champions {
		names = append(names, boldName(words, champion.Name))
	}
	return words.List(names, most)
}
