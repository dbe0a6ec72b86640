package narrate

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// Ending tells how a game that is over ended.
func (n Narrator) Ending() []Line {
	var story []Line
	switch g := n.Game; {
	case g.Rules.InTurns():
		return n.duelEnding()
	case g.Rules.Judged():
		return n.puzzleEnding()
	case g.State == match.Won:
		story = slices.Concat(n.victory(), major(n.score()))
	case g.State == match.Lost:
		story = slices.Concat(major(n.defeat()), major(n.verdict()))
	case g.State == match.Resigned:
		story = major(n.Words.Say("end.resigned"))
	case !g.Deadline.IsZero():
		story = major(n.Words.Say("end.time-up"))
	default:
		story = major(n.Words.Say("end.retired"))
	}
	return slices.Concat(story, n.credits(), n.Assisted())
}

func (n Narrator) victory() []Line {
	g, w := n.Game, n.Words
	score := g.Ending.Score
	story := major(w.Say("end.won-at-once"))
	if score.Time > 0 {
		story = major(w.Fill("end.won", locale.Args{"Time": w.Duration(score.Time)}))
	}
	if !g.Rules.Ranked || g.Aid != "" {
		return story
	}
	var unranked string
	switch bar := g.Ending.Unranked; {
	case score.TooFast():
		return append(story, minor(w.Say("unranked.too-fast"))...)
	case g.Rules.Daily() && g.Day.Closed(g.Touched):
		return append(story, minor(w.Say("unranked.day-closed"))...)
	case bar == match.Low3BV:
		unranked = w.Fill("unranked.low-3bv", locale.Args{"ThreeBV": strconv.Itoa(score.ThreeBV), "Least": strconv.Itoa(g.Settings.Level.Least3BV())})
	case bar == match.NoTime:
		unranked = w.Say("unranked.no-time")
	case bar == match.NarrowRules:
		unranked = w.Say("unranked.narrow")
	}
	return slices.Concat(story, minor(unranked), major(n.honours()), major(n.points()))
}

func (n Narrator) honours() string {
	var best, input string
	if n.Game.Ending.Honours.PersonalBest {
		best = n.Words.Say("honour.best")
	}
	if n.Game.Input == match.Tap && best+n.ranks() != "" {
		input = n.Words.Say("honour.tap")
	}
	return Phrases(best, n.ranks(), input, n.Streak())
}

func (n Narrator) ranks() string {
	h, w := n.Game.Ending.Honours, n.Words
	var parts []string
	if h.ServerRank > 0 {
		parts = append(parts, w.Fill("honour.server", locale.Args{"Rank": strconv.Itoa(h.ServerRank)}))
	}
	if h.GlobalRank > 0 {
		parts = append(parts, w.Fill("honour.global", locale.Args{"Rank": strconv.Itoa(h.GlobalRank)}))
	}
	return Phrases(parts...)
}

// points tells what a daily has earned in its server's season, or in a DM the global one.
func (n Narrator) points() string {
	g, rank := n.Game, n.Game.Ending.Honours.ServerRank
	if g.Guild == 0 {
		rank = g.Ending.Honours.GlobalRank
	}
	if !g.Rules.Daily() || rank == 0 {
		return ""
	}
	var bonus string
	if points := match.RankBonus(rank); points > 0 {
		bonus = n.Words.Fill("daily.bonus", locale.Args{"Points": strconv.Itoa(points)})
	}
	return Phrases(n.Words.Fill("daily.points", locale.Args{"Points": strconv.Itoa(match.ClearPoints)}), bonus)
}

// Streak tells of the run of wins that a win extended, if it is more than one.
func (n Narrator) Streak() string {
	switch streak := n.Game.Ending.Honours.Streak; {
	case streak < 2:
		return ""
	case n.Game.Rules.Daily():
		return n.Words.Fill("daily.streak", locale.Args{"Days": strconv.Itoa(streak)})
	default:
		return n.Words.Fill("honour.streak", locale.Args{"Wins": strconv.Itoa(streak)})
	}
}

func (n Narrator) score() string {
	score := n.Game.Ending.Score
	if score.Decisions > 0 {
		return n.Words.Plural("think.decisions", score.Decisions, nil)
	}
	if score.ThreeBV == 0 || score.Moves == 0 {
		return ""
	}
	var rate string
	if score.Time > 0 {
		rate = fmt.Sprintf("%.2f 3BV/s", float64(score.Cleared)/score.Time.Seconds())
	}
	efficiency := fmt.Sprintf("%.0f%%", 100*float64(score.Cleared)/float64(score.Moves))
	return Phrases(fmt.Sprintf("3BV %d", score.ThreeBV), rate, n.Words.Fill("end.efficiency", locale.Args{"Percent": efficiency}))
}

func (n Narrator) defeat() string {
	loss, w := n.Game.Ending.Loss, n.Words
	args := locale.Args{"Mine": loss.Exploded.String(), "Chorded": loss.Move.Cell.String(), "Flags": w.Cells(loss.WrongFlags)}
	var story string
	switch {
	case len(loss.WrongFlags) > 0 && len(loss.FreshFlags) > 0:
		story = w.Plural("end.swept-wrong-flag", len(loss.WrongFlags), args)
	case len(loss.WrongFlags) > 0:
		story = w.Plural("end.wrong-flag", len(loss.WrongFlags), args)
	case len(loss.FreshFlags) > 0:
		args["Flags"] = w.Cells(loss.FreshFlags)
		story = w.Plural("end.swept-mine", len(loss.FreshFlags), args)
	case loss.Move.Action == engine.Chord:
		story = w.Fill("end.chorded-mine", args)
	default:
		story = w.Fill("end.opened-mine", args)
	}
	if n.Game.Rules.Shared() {
		story = locale.Sentences(story, w.Fill("coop.fatal", locale.Args{"Name": n.Name(n.Game.LastSeat)}))
	}
	return story
}

// verdict says whether a loss could have been avoided.
func (n Narrator) verdict() string {
	fatal, w := n.Game.Ending.Fatal, n.Words
	if fatal == nil {
		return ""
	}
	args := locale.Args{"Cell": fatal.Cell.String(), "Risk": locale.Percent(fatal.Risk)}
	if fatal.Safe != nil {
		args["Safe"] = fatal.Safe.String()
	}
	switch {
	case fatal.Blind:
		return w.Fill("verdict.blind", args)
	case fatal.Verdict == match.Unjudged:
		return w.Say("verdict.unknown")
	case fatal.Verdict == match.WrongFlag:
		return w.Fill("verdict.flag-safe", args)
	case fatal.Verdict == match.Slip && fatal.Safe == nil:
		return w.Fill("verdict.mine", args)
	case fatal.Verdict == match.Slip:
		return w.Fill("verdict.mine-and-safe", args)
	case fatal.Verdict == match.ForcedGuess && fatal.Staked:
		return w.Fill("verdict.flag-unlucky", args)
	case fatal.Verdict == match.ForcedGuess:
		return w.Fill("verdict.unlucky", args)
	case fatal.Staked:
		return w.Fill("verdict.flag-avoidable", args)
	}
	return w.Fill("verdict.avoidable", args)
}

func (n Narrator) credits() (lines []Line) {
	credit := func(name string, c match.Credit) {
		args := locale.Args{"Name": name, "Opened": strconv.Itoa(c.Cells), "Flags": strconv.Itoa(c.Flags)}
		lines = append(lines, Line{Text: n.Words.Fill("coop.credit", args)})
	}
	credits, rest := n.Game.Ending.Credits, match.Credit{}
	for i, c := range credits {
		switch seat := n.Game.SeatOf(c.Player); {
		case i >= play.MostCredited:
			rest.Cells, rest.Flags = rest.Cells+c.Cells, rest.Flags+c.Flags
		case seat < 0:
			credit(n.Words.Say("player.anonymous"), c)
		default:
			credit(n.Name(seat), c)
		}
	}
	if others := len(credits) - play.MostCredited; others > 0 {
		credit(n.Words.Fill("format.rest", locale.Args{"Count": strconv.Itoa(others)}), rest)
	}
	return lines
}

var duelEndingKeys = map[match.State]string{match.Won: "duel.won", match.Resigned: "duel.resigned", match.Retired: "duel.timed-out"}

func (n Narrator) duelEnding() []Line {
	winner := n.Game.Standing.Winner
	if n.Game.State == match.Cancelled {
		args := locale.Args{"Challenger": n.Name(0)}
		if winner == 0 {
			return major(n.Words.Fill("duel.declined", args))
		}
		return major(n.Words.Fill("duel.withdrawn", args))
	}
	args := locale.Args{"Winner": n.Name(winner), "Loser": n.Name(1 - winner)}
	story := major(n.Words.Fill(duelEndingKeys[n.Game.State], args))
	if h := n.Game.Ending.Honours; h.Stake > 0 {
		args["WinnerRating"], args["LoserRating"] = strconv.Itoa(h.Elo[winner]), strconv.Itoa(h.Elo[1-winner])
		args["Stake"] = strconv.Itoa(h.Stake)
		story = append(story, Line{Text: n.Words.Fill("duel.ratings", args)})
	}
	return story
}
