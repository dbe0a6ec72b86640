package screen

import (
	"fmt"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/internal/narrate"
	"github.com/minesweeper/minesweeper/render"
)

// Stats is a player's career as a card, with the figures by kind of board in words.
func Stats(words locale.Words, name string, career match.Career, theme render.Theme, today match.Day) (discord.Message, error) {
	card, text := render.Card{Theme: theme}, []string{words.Fill("stats.title", locale.Args{"Name": plainName(words, name)})}
	for _, level := range append(engine.Levels(), engine.Custom) {
		row := render.CardLevel{Spec: level.Spec()}
		for _, board := range []match.Board{match.NoGuess, match.Classic} {
			tally := career.Tally(match.Solo, level, board)
			text = append(text, tallyLine(words, phrases(narrate.Level(words, level), narrate.Kind(words, board)), tally))
			addToRow(&row, tally)
			if len(tally.Recent) > 0 && len(tally.Recent) >= len(card.Recent) {
				card.Recent, card.RecentOf = tally.Recent, level.Spec()
			}
		}
		if level != engine.Custom || row.Games > 0 {
			card.Levels = append(card.Levels, row)
		}
	}
	daily := career.Tally(match.Daily, "", "")
	daily.Streak = career.DailyStreak(today)
	text = append(text,
		tallyLine(words, words.Say("stats.daily"), daily),
		tallyLine(words, words.Say("stats.duels"), career.Tally(match.Duel, "", "")),
		tallyLine(words, words.Say("stats.coop"), career.Tally(match.Coop, "", "")))
	if career.Rung > 0 {
		text = append(text, small(words.Fill("stats.rung", locale.Args{"Rung": strconv.Itoa(career.Rung)})))
	}
	if lines(text[1:]...) == "" {
		text = []string{text[0], words.Say("stats.no-games")}
	}
	data, err := render.CardPNG(card)
	if err != nil {
		return discord.Message{}, fmt.Errorf("draw a card: %w", err)
	}
	return discord.Message{Content: lines(text...), File: &discord.File{Name: "stats.png", AltText: words.Say("alt.stats"), Data: data}}, nil
}

func addToRow(row *render.CardLevel, t match.Tally) {
	row.Games, row.Wins = row.Games+t.Games, row.Wins+t.Wins
	row.Streak, row.BestStreak = max(row.Streak, t.Streak), max(row.BestStreak, t.BestStreak)
	if t.Best > 0 && (row.Best == 0 || t.Best < row.Best) {
		row.Best = t.Best
	}
}

func tallyLine(words locale.Words, title string, t match.Tally) string {
	if t.Games == 0 {
		return ""
	}
	var streak, best string
	if t.BestStreak > 0 {
		streak = words.Fill("stats.streak", locale.Args{"Streak": strconv.Itoa(t.Streak), "Longest": strconv.Itoa(t.BestStreak)})
	}
	if t.Best > 0 {
		best = words.Fill("stats.best", locale.Args{"Time": words.Duration(t.Best)})
	}
	args := locale.Args{
		"Title": title, "Wins": strconv.Itoa(t.Wins), "Games": strconv.Itoa(t.Games), "Percent": locale.Percent(float64(t.Wins) / float64(t.Games)),
	}
	return small(phrases(words.Fill("stats.won", args), best, streak))
}
