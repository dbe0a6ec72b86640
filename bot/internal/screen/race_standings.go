package screen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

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
	unranked := func(bar match.Bar, why string) string {
		if slices.ContainsFunc(shown, func(p match.RacePlace) bool { return p.Unranked == bar }) {
			return small(why)
		}
		return ""
	}
	footing := lines(small(rest), unranked(match.WasAssisted, s.words.Say("race.assisted")),
		unranked(match.TooFast, narrate.TooFastForRace(s.words, s.Kind.Rules().Mode.Rules(), "race.too-fast")))
	if len(shown) == 1 && shown[0].IsChallenger() {
		rows = nil // the headline has it
	}
	return raceMessage([]string{s.headline(), lines(rows...), footing}, s.standingsControls(shown))
}

func (s raceScene) headline() string {
	w := s.words
	switch winner, won := s.Winner(); {
	case !s.Started:
		return phrases(s.title(), s.limit())
	case s.Kind.IsPuzzle():
		return s.challengeHeadline()
	case won:
		return lines(s.title(), w.Fill("race.winner", locale.Args{"Name": s.name(winner.Player)}))
	case s.Over:
		return lines(s.title(), w.Say("race.no-winner"))
	}
	title := phrases(s.title(), w.Fill("board.deadline", locale.Args{"When": locale.Relative(s.Deadline)}))
	own := s.PlaceOf(s.viewer)
	switch {
	case s.AllDone && s.TakesLatecomers:
		return lines(title, w.Fill("race.all-done", locale.Args{"Starter": s.name(s.Starter)}))
	case own >= 0 && s.Places[own].State != "", !s.awaitsPlayers():
		return title
	case s.Kind == match.Cup:
		return lines(title, w.Say("cup.rules"), small(w.Say("race.under-way")))
	}
	return lines(title, w.Say("race.under-way"))
}

// awaitsPlayers reports whether anyone could still begin an attempt.
func (s raceScene) awaitsPlayers() bool {
	return s.TakesLatecomers || slices.ContainsFunc(s.Places, func(p match.RacePlace) bool { return p.State == "" })
}

var raceIcons = map[match.State]string{"": "⏳", match.Running: "🏃", match.Won: "✅", match.Lost: "💥", match.Resigned: "🏳️", match.Retired: "⏰"}

// row puts the name after the bar, so that the bars line up.
func (s raceScene) row(p match.RacePlace) string {
	w, name, icon := s.words, s.name(p.Player), raceIcons[p.State]
	if s.viewer != 0 && p.Player == s.viewer {
		name = "**" + name + "**"
	}
	var detail string
	if s.Kind.IsPuzzle() && p.State == match.Won {
		detail = narrate.Misses(w, p.Misses)
	} else if s.Over && p.Moved {
		detail = s.input(p)
	}
	switch {
	case !s.Started:
		return icon + " " + name
	case p.State == "" && s.Over:
		return "💤 " + phrases(name, w.Say("race.absent"))
	case p.State == "":
		return icon + " " + phrases(name, w.Say("race.not-begun"))
	case p.State == match.Running && s.Kind.Rules().ResultsOnly:
		return icon + " " + phrases(name, w.Say("race.playing"))
	case p.State != match.Won:
		return icon + " " + phrases(progressBar(p.Percent)+" "+name, detail)
	case p.Rank == 0 && p.Unranked == "":
		return icon + " " + phrases("**"+w.Duration(p.Time)+"** "+name, detail)
	case p.Rank == 0:
		return icon + " " + phrases(name, w.Say("race.unranked"), detail)
	}
	return place(p.Rank) + " " + phrases("**"+w.Duration(p.Time)+"** "+name, detail)
}

func (s raceScene) input(p match.RacePlace) string {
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

func (s raceScene) standingsControls(shown []match.RacePlace) components {
	public, own := s.viewer == 0, s.PlaceOf(s.viewer)
	turn := func(page int, key string) discord.Component {
		return discord.Button(Path{RaceList, s.ID, strconv.Itoa(page)}.String(), discord.Grey, "", s.words.Say(key))
	}
	hasPlayed, attended := own >= 0 && s.Places[own].State != "", !s.Kind.Rules().Unattended
	buttons := slices.Concat(
		when(!s.Started && !s.Over, s.lobbyButtons()...),
		when(s.Running() && !hasPlayed && (public || own >= 0 || s.TakesLatecomers), s.playButton()),
		when(s.Running() && public && s.TakesLatecomers && attended, s.joinButton(discord.Grey)),
		when(s.Over && attended, s.button(RaceAgain, discord.Blue, "button.rematch")),
		when(s.Over && public || hasPlayed && !s.Places[own].IsChallenger(), s.button(RacePlay, discord.Grey, "race.my-board")),
		when(!s.Over && public, s.button(RaceRefresh, discord.Grey, "race.refresh")),
		when(!s.Over && !public, turn(s.page, "race.refresh")),
		when(public, s.listButtons()...))
	rows := filledRows(discord.Row(buttons...))
	if s.Running() && public && s.AllDone && s.TakesLatecomers {
		rows = answers(s.button(RaceFinish, discord.Blue, "race.finish"), buttons...)
	}
	if !public && s.pages() > 1 {
		rows = append(rows, discord.Row(turn(s.page-1, "race.previous").DisabledIf(s.page == 1), turn(s.page+1, "race.next").DisabledIf(s.page == s.pages())))
	}
	return append(rows, s.replayMenus(shown)...)
}

func (s raceScene) replayMenus(shown []match.RacePlace) components {
	var options []discord.MenuOption
	for _, p := range shown {
		if !s.Over || !p.Moved || p.Attempt == 0 || s.Kind.IsPuzzle() {
			continue
		}
		label, result := labelName(s.words, s.Names[p.Player]), strconv.Itoa(p.Percent)+"%"
		if p.State == match.Won {
			result = s.words.Duration(p.Time)
		}
		options = append(options, discord.MenuOption{Label: label, Value: strconv.FormatUint(p.Attempt, 10), Description: phrases(result, s.input(p))})
	}
	return filledRows(menuRow(Path{Verb: RaceReplay, Game: s.ID}, s.words.Say("table.replay"), options))
}
