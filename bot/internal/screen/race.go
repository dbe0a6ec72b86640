package screen

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
	"github.com/minesweeper/minesweeper/internal/play"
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
	return s.button(RaceJoin, style, "race.join").DisabledIf(len(s.Places) >= match.MaxEntrants)
}

func (s raceScene) listButtons() components {
	return when(s.pages() > 1, s.button(RaceList, discord.Grey, "race.everyone"))
}

func (s raceScene) title() string {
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
	heading := lines(phrases(s.title(), s.limit()), small(narrate.Spec(w, s.Level.Spec())), locale.Sentences(w.Say("race.rules"), late))
	// The latest to join are the ones named, so that each sees their press take effect.
	unnamed := max(0, len(s.Places)-racePage)
	var names []string
	for _, place := range s.Places[unnamed:] {
		names = append(names, s.name(place.Player))
	}
	if unnamed > 0 {
		names = append(names, w.Plural("race.more", unnamed, nil))
	}
	entered := w.Plural("race.entered", len(s.Places), locale.Args{"Most": strconv.Itoa(match.MaxEntrants)})
	footing := small(w.Fill("race.waiting", locale.Args{"Starter": s.name(s.Starter), "When": locale.Relative(s.Deadline)}))
	buttons := components{s.joinButton(discord.Green), s.button(RaceLeave, discord.Grey, "race.leave"), s.button(RaceStart, discord.Blue, "race.start")}
	return raceMessage([]string{heading, lines(entered, phrases(names...)), footing}, components{discord.Row(append(buttons, s.listButtons()...)...)})
}

func (s raceScene) calledOff() discord.Message {
	key := "race.never-started"
	if len(s.Places) == 0 {
		key = "race.all-left"
	}
	return raceMessage([]string{lines(s.title(), s.words.Say(key))}, components{discord.Row(s.button(RaceAgain, discord.Blue, "race.new"))})
}

func (s raceScene) standings() discord.Message {
	first := (s.page - 1) * racePage
	shown := s.Places[first:min(first+racePage, len(s.Places))]
	var rows []string
	for _, place := range shown {
		rows = append(rows, s.row(place))
	}
	var rest string
	if s.viewer != 0 && s.pages() > 1 {
		rest = s.words.Fill("race.page", locale.Args{"Page": strconv.Itoa(s.page), "Pages": strconv.Itoa(s.pages())})
	} else if len(s.Places) > len(shown) {
		rest = s.words.Plural("race.more", len(s.Places)-len(shown), nil)
	}
	unranked := func(bar match.Bar, key string) string {
		if slices.ContainsFunc(shown, func(p match.Place) bool { return p.Unranked == bar }) {
			return small(s.words.Say(key))
		}
		return ""
	}
	footing := lines(small(rest), unranked(match.TooFast, "race.too-fast"), unranked(match.WasAssisted, "race.assisted"))
	return raceMessage([]string{s.headline(), lines(rows...), footing}, s.standingsControls(shown))
}

func (s raceScene) headline() string {
	w := s.words
	switch {
	case !s.Started:
		return phrases(s.title(), s.limit())
	case s.Over && len(s.Places) > 0 && s.Places[0].Rank == 1:
		return lines(s.title(), w.Fill("race.winner", locale.Args{"Name": s.name(s.Places[0].Player)}))
	case s.Over:
		return lines(s.title(), w.Say("race.no-winner"))
	}
	title := phrases(s.title(), w.Fill("board.deadline", locale.Args{"When": locale.Relative(s.Deadline)}))
	own := s.PlaceOf(s.viewer)
	switch {
	case s.AllDone && s.TakesLatecomers:
		return lines(title, w.Fill("race.all-done", locale.Args{"Starter": s.name(s.Starter)}))
	case own >= 0 && s.Places[own].State != "":
		return title
	}
	return lines(title, w.Say("race.under-way"))
}

var raceIcons = map[match.State]string{"": "⏳", match.Running: "🏃", match.Won: "✅", match.Lost: "💥", match.Resigned: "🏳️", match.Retired: "⏰"}

// row puts the name after the bar, so that the bars line up.
func (s raceScene) row(p match.Place) string {
	w, name, icon := s.words, s.name(p.Player), raceIcons[p.State]
	if p.Player == s.viewer {
		name = "**" + name + "**"
	}
	var input string
	if s.Over && p.Moved {
		input = s.input(p)
	}
	switch medals := []string{"🥇", "🥈", "🥉"}; {
	case !s.Started:
		return icon + " " + name
	case p.State == "" && s.Over:
		return "💤 " + phrases(name, w.Say("race.absent"))
	case p.State == "":
		return icon + " " + phrases(name, w.Say("race.not-begun"))
	case p.State != match.Won:
		return icon + " " + phrases(progressBar(p.Percent)+" "+name, input)
	case p.Rank == 0:
		return icon + " " + phrases(name, w.Say("race.unranked"), input)
	case p.Rank <= len(medals):
		icon = medals[p.Rank-1]
	default:
		icon = "#" + strconv.Itoa(p.Rank)
	}
	return icon + " " + phrases("**"+w.Duration(p.Time)+"** "+name, input)
}

func (s raceScene) input(p match.Place) string {
	if p.Input == match.Tap {
		return s.words.Say("race.by-tap")
	}
	return s.words.Say("race.by-chat")
}

// progressBar is code, in which every percentage has the same width.
func progressBar(percent int) string {
	const length = 6
	filled, figure := (percent*(length-1)+99)/100, strconv.Itoa(percent)+"%"
	return "`" + strings.Repeat("█", filled) + strings.Repeat("░", length-filled) + strings.Repeat(" ", len(" 99%")-len(figure)) + figure + "`"
}

func (s raceScene) standingsControls(shown []match.Place) components {
	public, own := s.viewer == 0, s.PlaceOf(s.viewer)
	turn := func(page int, key string) discord.Component {
		return discord.Button(Path{RaceList, s.ID, strconv.Itoa(page)}.String(), discord.Grey, "", s.words.Say(key))
	}
	hasPlayed := own >= 0 && s.Places[own].State != ""
	buttons := slices.Concat(
		when(s.Running() && !hasPlayed && (public || own >= 0 || s.TakesLatecomers), s.playButton()),
		when(s.Running() && public && s.TakesLatecomers, s.joinButton(discord.Grey)),
		when(s.Over, s.button(RaceAgain, discord.Blue, "button.rematch")),
		when(s.Over && public || hasPlayed, s.button(RacePlay, discord.Grey, "race.my-board")),
		when(!s.Over && public, s.button(RaceRefresh, discord.Grey, "race.refresh")),
		when(!s.Over && !public, turn(s.page, "race.refresh")),
		when(public, s.listButtons()...),
		when(s.Running() && public && s.AllDone && s.TakesLatecomers, s.button(RaceFinish, discord.Blue, "race.finish")))
	rows := components{discord.Row(buttons...)}
	if !public && s.pages() > 1 {
		rows = append(rows, discord.Row(turn(s.page-1, "race.previous").DisabledIf(s.page == 1), turn(s.page+1, "race.next").DisabledIf(s.page == s.pages())))
	}
	return append(rows, s.replayMenus(shown)...)
}

func (s raceScene) replayMenus(shown []match.Place) components {
	var options []discord.MenuOption
	for _, p := range shown {
		if !s.Over || !p.Moved {
			continue
		}
		label, result := locale.Line(s.Names[p.Player], longestName), strconv.Itoa(p.Percent)+"%"
		if label == "" {
			label = s.words.Say("player.anonymous")
		}
		if p.State == match.Won {
			result = s.words.Duration(p.Time)
		}
		options = append(options, discord.MenuOption{Label: label, Value: strconv.FormatUint(p.Attempt, 10), Description: phrases(result, s.input(p))})
	}
	return when(len(options) > 0, discord.Row(discord.Menu(Path{Verb: RaceReplay, Game: s.ID}.String(), s.words.Say("race.replays"), 1, options)))
}

// standingsButtons leads from an attempt's board back to its race.
func (s *scene) standingsButtons() components {
	return when(s.Heat != 0, discord.Button(Path{Verb: RaceList, Game: s.Heat}.String(), discord.Blue, "🏁", s.Words.Say("race.standings")))
}

// raceNote follows the ending on an attempt's board.
func (s *scene) raceNote() string {
	if s.Heat == 0 || !s.Over() {
		return ""
	}
	var tooFast, later string
	if score := s.Ending.Score; s.State == match.Won && (score.TooFast() || score.Time == 0) {
		tooFast = s.Words.Say("race.you-too-fast")
	}
	if !s.Ending.CanReplay && s.Ending.Score.Moves > 0 {
		later = s.Words.Say("race.revealed-later")
	}
	return lines(tooFast, small(later))
}
