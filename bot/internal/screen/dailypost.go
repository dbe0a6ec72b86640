package screen

import (
	"fmt"
	"slices"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
)

// The verbs of the daily post.
const (
	RefreshPost Verb = "refresh-post" // the post's date
	PlayCup     Verb = "cup-play"     // its path names the race, whose own message this is not
)

// DailyPost opens with a warm-up, tells how the server is doing, and leads to the day's puzzle and board.
type DailyPost struct {
	Words locale.Words
	Art   render.EmojiSet
	play.Bulletin
	// WarmUp is empty for the post of an earlier release, which stays a message of plain text.
	WarmUp play.WarmUp
	// Role is mentioned, unless it is zero.
	Role uint64
}

// Message is the whole post. As an edit it keeps the role's mention, and notifies nobody.
func (p DailyPost) Message() discord.Message { return p.telling(p.story()) }

// Invitation is the post without what Discord might turn down: any word that a player wrote, and our own emoji.
func (p DailyPost) Invitation() discord.Message {
	p.Art = render.EmojiSet{}
	return p.telling("")
}

func (p DailyPost) telling(story string) discord.Message {
	date := p.Day.Start().Format(time.DateOnly)
	text := lines("🧩 **"+p.Words.Fill("puzzle.daily-title", locale.Args{"Date": date})+"**", story)
	buttons := discord.Row(slices.Concat(
		components{dailyPuzzleButton(p.Words, discord.Green), discord.Button(Path{Verb: PlayDaily}.String(), discord.Grey, "", p.Words.Say("daily.name"))},
		when(p.Cup.Running(), discord.Button(Path{Verb: PlayCup, Game: p.Cup.ID}.String(), discord.Blue, "", p.Words.Say("cup.title"))),
		components{discord.Button(Path{Verb: RefreshPost, Arg: date}.String(), discord.Grey, "", p.Words.Say("post.refresh"))})...)
	view, err := p.WarmUp.View()
	if err != nil {
		return discord.Message{PingRole: discord.ID(p.Role), Content: lines(text, roleMention(p.Role)), Components: components{buttons}}
	}
	grid := WarmUp{Art: p.Art, Position: p.WarmUp}
	grid.View = view
	task := discord.Text(locale.Sentences(p.Words.Say("warmup.task"), roleMention(p.Role)))
	return discord.Message{V2: true, PingRole: discord.ID(p.Role), Components: slices.Concat(components{task}, grid.rows(), components{discord.Text(text), buttons})}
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
