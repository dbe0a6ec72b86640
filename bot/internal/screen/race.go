package screen

import (
	"slices"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

// The verbs whose path names a race.
const (
	RaceJoin    Verb = "race-join"
	RaceLeave   Verb = "race-leave"
	RaceStart   Verb = "race-start"
	RacePlay    Verb = "race-play"
	RaceFinish  Verb = "race-finish"
	RaceRefresh Verb = "race-refresh"
	RaceList    Verb = "race-list" // a page, from 1; with none, the asker's own in a new message
	RaceAgain   Verb = "race-again"
	RaceReplay  Verb = "race-replay" // the pick is an attempt
)

// racePage is how many entrants one message lists, so that it fits a phone.
const racePage = 10

// raceScene is a race as one message shows it.
type raceScene struct {
	play.Race
	words locale.Words
	// viewer is zero on the public message. page counts from 1.
	viewer match.Player
	page   int
}

// Race is a race's public message: its lobby, its standings or its podium.
func Race(words locale.Words, race play.Race) discord.Message {
	s := raceScene{Race: race, words: words, page: 1}
	switch {
	case race.Started:
		return s.standings()
	case race.Over:
		return s.calledOff()
	}
	return s.lobby()
}

// RacePage is one player's own page of the standings. Page zero is the one that they are on.
func RacePage(words locale.Words, race play.Race, viewer match.Player, page int) discord.Message {
	s := raceScene{Race: race, words: words, viewer: viewer}
	if page == 0 {
		page = 1 + max(0, race.PlaceOf(viewer))/racePage
	}
	s.page = min(max(page, 1), s.pages())
	message := s.standings()
	if race.Over && !race.Started {
		message = s.calledOff()
	}
	message.Private = true
	return message
}

// JoinedLate tells a latecomer that they are in, and leaves it to them to start their clock.
func JoinedLate(words locale.Words, race play.RaceHeading) discord.Message {
	message := Notice(words.Say("race.joined-late"))
	message.Components = components{discord.Row(raceScene{Race: play.Race{RaceHeading: race}, words: words}.playButton())}
	return message
}

// RacerName is a name as a race's messages give it: short, to keep each row to one line.
func RacerName(words locale.Words, race play.Race, p match.Player) string {
	const longest = 16
	if name := locale.Plain(race.Names[p], longest); name != "" {
		return name
	}
	return words.Say("player.anonymous")
}

func (s raceScene) name(p match.Player) string { return RacerName(s.words, s.Race, p) }

func (s raceScene) pages() int { return max(1, (len(s.Places)+racePage-1)/racePage) }

func (s raceScene) button(verb Verb, style discord.Style, key string) discord.Component {
	return discord.Button(Path{Verb: verb, Game: s.ID}.String(), style, "", s.words.Say(key))
}

func (s raceScene) playButton() discord.Component {
	return s.button(RacePlay, discord.Green, "race.play")
}

func (s raceScene) joinButton(style discord.Style) discord.Component {
	return s.button(RaceJoin, style, "race.join").DisabledIf(len(s.Places) >= s.Kind.Rules().MostEntrants)
}

func (s raceScene) listButtons() components {
	return when(s.pages() > 1, s.button(RaceList, discord.Grey, "race.everyone"))
}

func (s raceScene) title() string {
	if s.Kind == match.Cup {
		return "🏁 **" + s.words.Say("cup.title") + "**"
	}
	return "🏁 **" + s.words.Fill("board.race", locale.Args{"Level": narrate.Level(s.words, s.Level)}) + "**"
}

// raceMessage gives each text a component of its own, since clients cut off one with too many emoji.
func raceMessage(texts []string, controls components) discord.Message {
	message := discord.Message{V2: true}
	for _, text := range texts {
		if text != "" {
			message.Components = append(message.Components, discord.Text(text))
		}
	}
	message.Components = append(message.Components, controls...)
	return message
}

func (s raceScene) limit() string {
	if s.Limit%time.Hour == 0 {
		return s.words.Plural("race.hours", int(s.Limit/time.Hour), nil)
	}
	return s.words.Plural("race.minutes", int(s.Limit/time.Minute), nil)
}

func (s raceScene) lobby() discord.Message {
	w := s.words
	var late string
	if s.TakesLatecomers {
		late = w.Say("race.late")
	}
	heading := lines(phrases(s.title(), s.limit()), small(phrases(narrate.Spec(w, s.Level.Spec()), narrate.Kind(w, s.Board))), locale.Sentences(w.Say("race.rules"), late))
	// The latest to join are the ones named, so that each sees their press take effect.
	unnamed := max(0, len(s.Places)-racePage)
	var names []string
	for _, place := range s.Places[unnamed:] {
		names = append(names, s.name(place.Player))
	}
	if unnamed > 0 {
		names = append(names, w.Plural("race.more", unnamed, nil))
	}
	entered := w.Plural("race.entered", len(s.Places), locale.Args{"Most": strconv.Itoa(s.Kind.Rules().MostEntrants)})
	footing := small(w.Fill("race.waiting", locale.Args{"Starter": s.name(s.Starter), "When": locale.Relative(s.Deadline)}))
	return raceMessage([]string{heading, lines(entered, phrases(names...)), footing}, components{discord.Row(append(s.lobbyButtons(), s.listButtons()...)...)})
}

func (s raceScene) lobbyButtons() components {
	public, entered := s.viewer == 0, s.PlaceOf(s.viewer) >= 0
	return slices.Concat(
		when(public || !entered, s.joinButton(discord.Green)),
		when(public || entered, s.button(RaceLeave, discord.Grey, "race.leave"), s.button(RaceStart, discord.Blue, "race.start")))
}

func (s raceScene) calledOff() discord.Message {
	key := "race.never-started"
	if len(s.Places) == 0 {
		key = "race.all-left"
	}
	return raceMessage([]string{lines(s.title(), s.words.Say(key))}, components{discord.Row(s.button(RaceAgain, discord.Blue, "race.new"))})
}
