package screen

import (
	"fmt"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/render"
)

// PlayerStats is a player's career, as one asker sees it.
type PlayerStats struct {
	Words  locale.Words
	Theme  render.Theme
	Today  match.Day
	Name   string
	Career match.Career
	// Rating is the player's Elo in this server, or zero.
	Rating int
}

var boardKinds = []match.Board{match.NoGuess, match.Classic}

// Message is the career as a card, with the figures by kind of board in words.
func (s PlayerStats) Message() (discord.Message, error) {
	data, err := render.CardPNG(s.card())
	if err != nil {
		return discord.Message{}, fmt.Errorf("draw a card: %w", err)
	}
	return discord.Message{Content: s.text(), File: &discord.File{Name: "stats.png", AltText: s.Words.Say("alt.stats"), Data: data}}, nil
}

func (s PlayerStats) tally(mode match.Mode) match.Tally { return s.Career.Tally(mode, "", "") }

// daily has the streak as it stands today, which a missed day has ended.
func (s PlayerStats) daily() match.Tally {
	daily := s.tally(match.Daily)
	daily.Streak = s.Career.DailyStreak(s.Today)
	return daily
}

func (s PlayerStats) text() string {
	var text []string
	for _, level := range append(engine.Levels(), engine.Custom) {
		for _, board := range boardKinds {
			text = append(text, s.wins(levelAndKind(s.Words, level, board), s.Career.Tally(match.Solo, level, board), ""))
		}
	}
	var rating, rung string
	if s.Rating > 0 {
		rating = s.Words.Fill("stats.rating", locale.Args{"Rating": strconv.Itoa(s.Rating)})
	}
	if s.Career.Rung > 0 {
		rung = small(s.Words.Fill("stats.rung", locale.Args{"Rung": strconv.Itoa(s.Career.Rung)}))
	}
	figures := lines(append(text,
		s.wins(s.Words.Say("stats.daily"), s.daily(), ""), s.races(), s.wins(s.Words.Say("stats.duels"), s.tally(match.Duel), rating),
		s.wins(s.Words.Say("stats.coop"), s.tally(match.Coop), ""), rung)...)
	if figures == "" {
		figures = s.Words.Say("stats.no-games")
	}
	return lines(s.Words.Fill("stats.title", locale.Args{"Name": plainName(s.Words, s.Name)}), figures)
}

func (s PlayerStats) wins(title string, t match.Tally, rating string) string {
	if t.Games == 0 {
		return ""
	}
	timed := func(key string, d time.Duration) string {
		if d == 0 {
			return ""
		}
		return s.Words.Fill(key, locale.Args{"Time": s.Words.Duration(d)})
	}
	best := timed("stats.best", t.Best)
	if t.TapBest > 0 && t.Best > 0 {
		best = s.Words.Fill("stats.best-both", locale.Args{"Chat": s.Words.Duration(t.Best), "Tap": s.Words.Duration(t.TapBest)})
	} else if t.TapBest > 0 {
		best = timed("stats.best-tap", t.TapBest)
	}
	var streak string
	if t.Streak > 0 && t.Streak == t.BestStreak {
		streak = s.Words.Fill("stats.streak-at-best", locale.Args{"Streak": strconv.Itoa(t.Streak)})
	} else if t.BestStreak > 0 {
		streak = s.Words.Fill("stats.streak", locale.Args{"Streak": strconv.Itoa(t.Streak), "Longest": strconv.Itoa(t.BestStreak)})
	}
	won := s.Words.Fill("stats.won", locale.Args{
		"Title": title, "Wins": strconv.Itoa(t.Wins), "Games": strconv.Itoa(t.Games), "Percent": locale.Percent(float64(t.Wins) / float64(t.Games)),
	})
	return small(phrases(won, rating, best, streak, timed("stats.too-fast", t.TooFast)))
}

// races tells clearing the board from coming first.
func (s PlayerStats) races() string {
	t := s.tally(match.Race)
	if t.Games == 0 {
		return ""
	}
	return small(phrases(s.Words.Fill("stats.races", locale.Args{"Wins": strconv.Itoa(t.Wins), "Games": strconv.Itoa(t.Games)}),
		s.Words.Plural("stats.first-places", t.FirstPlaces, nil)))
}

func (s PlayerStats) card() render.Card {
	races := s.tally(match.Race)
	card := render.Card{
		Theme: s.Theme, Daily: cardTally(s.daily()), Duels: cardTally(s.tally(match.Duel)), Coop: cardTally(s.tally(match.Coop)), Rating: s.Rating,
		// Beside a trophy, a race is won by coming first.
		Races: render.CardTally{Games: races.Games, Wins: min(races.FirstPlaces, races.Games)},
	}
	for _, level := range append(engine.Levels(), engine.Custom) {
		row := render.CardLevel{Spec: level.Spec()}
		for _, board := range boardKinds {
			tally := s.Career.Tally(match.Solo, level, board)
			addToRow(&row, tally)
			// The chart is of one sort of game, since times of different sorts do not compare.
			for _, recent := range [][]time.Duration{tally.Recent, tally.TapRecent} {
				if len(recent) > 0 && len(recent) >= len(card.Recent) {
					card.Recent, card.RecentOf = recent, level.Spec()
				}
			}
		}
		if level != engine.Custom || row.Games > 0 {
			card.Levels = append(card.Levels, row)
		}
	}
	return card
}

func cardTally(t match.Tally) render.CardTally {
	return render.CardTally{Games: t.Games, Wins: t.Wins, Streak: t.Streak, BestStreak: t.BestStreak}
}

func addToRow(row *render.CardLevel, t match.Tally) {
	row.Games, row.Wins = row.Games+t.Games, row.Wins+t.Wins
	row.Streak, row.BestStreak = max(row.Streak, t.Streak), max(row.BestStreak, t.BestStreak)
	row.Best, row.BestTap = shorter(row.Best, t.Best), shorter(row.BestTap, t.TapBest)
}

// shorter takes zero for no time.
func shorter(a, b time.Duration) time.Duration {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}
