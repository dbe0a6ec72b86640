package screen

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/locale"
)

// ending tells how a solo, daily or co-op game ended.
func (s *scene) ending() string {
	var story string
	switch s.match.State() {
	case match.Won:
		story = s.victory()
	case match.Lost:
		story = s.defeat()
	case match.Resigned:
		story = s.Words.Say("end.resigned")
	default:
		story = s.Words.Say("end.retired")
	}
	return lines(story, s.scoreLine(), s.credits(), s.assistedLine())
}

func (s *scene) victory() string {
	story, score := s.Words.Say("end.won-at-once"), s.score
	if score.Time > 0 {
		story = s.Words.Fill("end.won", locale.Args{"Time": s.Words.Duration(score.Time)})
	}
	if s.settings.Mode == match.Coop {
		return story
	}
	switch s.match.Bar() {
	case match.Low3BV:
		story = lines(story, small(s.Words.Fill("unranked.low-3bv", locale.Args{"ThreeBV": strconv.Itoa(score.ThreeBV), "Least": strconv.Itoa(s.settings.Level.Least3BV())})))
	case match.NoTime:
		story = lines(story, small(s.Words.Say("unranked.no-time")))
	case match.NarrowRules:
		story = lines(story, small(s.Words.Say("unranked.narrow")))
	}
	if s.match.Aid() != "" {
		return story
	}
	return lines(story, s.honours())
}

func (s *scene) honours() string {
	h := s.Game.Honours
	var parts []string
	if h.PersonalBest {
		parts = append(parts, s.Words.Say("honour.best"))
	}
	if h.ServerRank > 0 {
		parts = append(parts, s.Words.Fill("honour.server", locale.Args{"Rank": strconv.Itoa(h.ServerRank)}))
	}
	if h.GlobalRank > 0 {
		parts = append(parts, s.Words.Fill("honour.global", locale.Args{"Rank": strconv.Itoa(h.GlobalRank)}))
	}
	if h.Streak > 1 {
		parts = append(parts, s.streak())
	}
	return phrases(parts...)
}

func (s *scene) streak() string {
	streak := strconv.Itoa(s.Game.Honours.Streak)
	if s.settings.Mode == match.Daily {
		return s.Words.Fill("daily.streak", locale.Args{"Days": streak})
	}
	return s.Words.Fill("honour.streak", locale.Args{"Wins": streak})
}

func (s *scene) defeat() string {
	loss, _ := s.match.Loss()
	args := locale.Args{
		"Mine": loss.Exploded.String(), "Chorded": loss.Move.Cell.String(), "Flags": s.Words.Cells(loss.WrongFlags),
	}
	var story string
	switch {
	case len(loss.WrongFlags) > 0:
		story = s.Words.Plural("end.wrong-flag", len(loss.WrongFlags), args)
	case loss.Move.Action == engine.Chord:
		story = s.Words.Fill("end.chorded-mine", args)
	default:
		story = s.Words.Fill("end.opened-mine", args)
	}
	if !s.match.HasAids() {
		return story
	}
	if s.settings.Mode == match.Coop {
		seat, _ := s.match.LastTurn()
		story = locale.Sentences(story, s.Words.Fill("coop.fatal", locale.Args{"Name": s.name(seat)}))
	}
	return lines(story, s.verdict(loss))
}

// verdict says whether the loss could have been avoided.
func (s *scene) verdict(loss match.Loss) string {
	if loss.Before.Opened() == 0 {
		return "" // the batch that dealt the board was sent blind
	}
	analysis, err := solver.Analyze(loss.Before)
	if err != nil {
		return s.Words.Say("verdict.unknown")
	}
	risk := analysis.Probability[loss.Before.Index(loss.Exploded)]
	args := locale.Args{"Cell": loss.Exploded.String(), "Risk": locale.Percent(risk)}
	certain := slices.Contains(analysis.Mines, loss.Exploded)
	if len(analysis.Safe) == 0 {
		if certain {
			return s.Words.Fill("verdict.mine", args)
		}
		return s.Words.Fill("verdict.unlucky", args)
	}
	distance := func(c engine.Cell) int {
		across, down := c.Column-loss.Exploded.Column, c.Row-loss.Exploded.Row
		return across*across + down*down
	}
	args["Safe"] = slices.MinFunc(analysis.Safe, func(a, b engine.Cell) int { return distance(a) - distance(b) }).String()
	if certain {
		return s.Words.Fill("verdict.mine-and-safe", args)
	}
	return s.Words.Fill("verdict.avoidable", args)
}

func (s *scene) scoreLine() string {
	score := s.score
	if score.ThreeBV == 0 || score.Moves == 0 {
		return ""
	}
	threeBV, rate := fmt.Sprintf("3BV %d", score.ThreeBV), ""
	if score.Cleared < score.ThreeBV {
		threeBV = fmt.Sprintf("3BV %d/%d", score.Cleared, score.ThreeBV)
	}
	if score.Time > 0 {
		rate = fmt.Sprintf("%.2f 3BV/s", float64(score.Cleared)/score.Time.Seconds())
	}
	efficiency := fmt.Sprintf("%.0f%%", 100*float64(score.Cleared)/float64(score.Moves))
	return phrases(threeBV, rate, s.Words.Fill("end.efficiency", locale.Args{"Percent": efficiency}))
}

// mostCredited is how many of a co-op game's players its end names.
const mostCredited = 10

func (s *scene) credits() string {
	if s.settings.Mode != match.Coop {
		return ""
	}
	credits := s.match.Credits()
	var rows []string
	addRow := func(name string, opened, flags int) {
		rows = append(rows, s.Words.Fill("coop.credit", locale.Args{"Name": name, "Opened": strconv.Itoa(opened), "Flags": strconv.Itoa(flags)}))
	}
	for _, credit := range credits[:min(mostCredited, len(credits))] {
		addRow(plainName(s.Words, s.Names[credit.Player]), credit.Cells, credit.Flags)
	}
	if len(credits) > mostCredited {
		var opened, flags int
		for _, credit := range credits[mostCredited:] {
			opened, flags = opened+credit.Cells, flags+credit.Flags
		}
		addRow(s.Words.Fill("format.rest", locale.Args{"Count": strconv.Itoa(len(credits) - mostCredited)}), opened, flags)
	}
	return lines(rows...)
}
