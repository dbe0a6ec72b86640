package screen

import (
	"fmt"
	"slices"
	"strconv"
	"time"
	"unicode/utf16"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
)

// PlayerStats is a player's career, as one asker sees it.
type PlayerStats struct {
	Words  locale.Words
	Theme  render.Theme
	Art    render.EmojiSet
	Now    time.Time
	Name   string
	Career match.Career
	// Rating is the player's Elo in this server, or zero.
	Rating int
	// Losses counts the latest ones by their cause.
	Losses map[match.Verdict]int
}

// Message is the career as a card, with the figures by kind of board in words. It has no card while that would be empty.
func (s PlayerStats) Message() (discord.Message, error) {
	card, rows := s.card(), components{discord.Row(collectionButton(s.Words))}
	if len(card.Levels)+card.Daily.Games+card.Races.Games+card.Duels.Games+card.Coop.Games == 0 {
		return discord.Message{Content: s.text(""), Components: rows}, nil
	}
	data, err := render.CardPNG(card)
	if err != nil {
		return discord.Message{}, fmt.Errorf("draw a card: %w", err)
	}
	file := &discord.File{Name: "stats.png", AltText: s.Words.Say("alt.stats"), Data: data}
	return discord.Message{Content: s.text(s.legend(card)), File: file, Components: rows}, nil
}

// legend explains the icons that this card has. Those of the modes stand before their own lines.
func (s PlayerStats) legend(card render.Card) string {
	levels := len(card.Levels) > 0
	tapped := slices.ContainsFunc(card.Levels, func(l render.CardLevel) bool { return l.BestTap > 0 })
	var entries []string
	for _, icon := range []struct {
		drawn bool
		key   string
	}{
		{true, "legend.wins"},
		{levels || card.Daily.BestStreak+card.Duels.BestStreak+card.Coop.BestStreak > 0, "legend.streak"},
		{true, "legend.longest"},
		{levels && !tapped || len(card.Recent) > 0, "legend.best"},
		{tapped, "legend.inputs"},
		{levels, "legend.mines"},
		{card.Duels.Games > 0 && card.Rating != 0, "legend.rating"},
		{len(card.Recent) > 0, "legend.chart"},
	} {
		if icon.drawn {
			entries = append(entries, s.Words.Fill(icon.key, locale.Args{"Mine": s.Art.Tile(engine.Mine).String()}))
		}
	}
	return small(phrases(entries...))
}

func (s PlayerStats) tally(mode match.Mode) match.Tally { return s.Career.Tally(mode, "", "") }

func (s PlayerStats) daily() match.Tally { return s.Career.DailyTally(match.Daily, s.Now) }

// soloLines has one for each sort of game, or if there are too many, for those played most.
func (s PlayerStats) soloLines(most int) (text []string) {
	var tallies []match.Tally
	var counts []int
	for _, level := range append(engine.Levels(), engine.Custom) {
		for _, board := range match.Boards() {
			t := s.Career.Tally(match.Solo, level, board)
			tallies, counts = append(tallies, t), append(counts, -t.Games)
		}
	}
	slices.Sort(counts)
	for _, t := range tallies {
		if t.Games >= max(1, -counts[most-1]) && len(text) < most {
			text = append(text, s.wins(levelAndKind(s.Words, t.Level, t.Board), t, ""))
		}
	}
	return text
}

// puzzles gives the rating, and how it has moved over the latest puzzles.
func (s PlayerStats) puzzles() string {
	const shown = 12
	if len(s.Career.PuzzleRatings) == 0 {
		return ""
	}
	ratings := append([]int{match.StartingPuzzleRating}, s.Career.PuzzleRatings...)
	ratings = ratings[max(0, len(ratings)-shown-1):]
	bars, lowest := []rune("▁▂▃▄▅▆▇█"), slices.Min(ratings)
	var trend []rune
	for _, rating := range ratings {
		trend = append(trend, bars[(rating-lowest)*(len(bars)-1)/max(1, slices.Max(ratings)-lowest)])
	}
	now, t := s.Career.PuzzleRating(), s.tally(match.Puzzle)
	return lines(
		s.Words.Fill("stats.puzzle-rating", locale.Args{"Rating": strconv.Itoa(now), "Trend": string(trend)}),
		small(phrases(
			s.Words.Plural("stats.puzzle-change", len(ratings)-1, locale.Args{"Change": narrate.Signed(now - ratings[0])}),
			s.Words.Fill("stats.puzzles-solved", locale.Args{"Wins": strconv.Itoa(t.Wins), "Games": strconv.Itoa(t.Games)}))))
}

// text gives up solo lines until it fits a message.
func (s PlayerStats) text(legend string) string {
	const mostSolo, mostText = 8, 2000
	for solo := mostSolo; ; solo-- {
		text := lines(s.figures(solo), legend)
		if solo == 1 || len(utf16.Encode([]rune(text))) <= mostText {
			return text
		}
	}
}

func (s PlayerStats) figures(mostSolo int) string {
	dailyPuzzle := s.Career.DailyTally(match.DailyPuzzle, s.Now)
	dailyPuzzle.Best, dailyPuzzle.TapBest = 0, 0 // its times do not compare from day to day
	var rating, rung string
	if s.Rating > 0 {
		rating = s.Words.Fill("stats.rating", locale.Args{"Rating": strconv.Itoa(s.Rating)})
	}
	if s.Career.Rung > 0 {
		rung = small(s.Words.Fill("stats.rung", locale.Args{"Rung": strconv.Itoa(s.Career.Rung)}))
	}
	figures := lines(append(s.soloLines(mostSolo),
		s.wins("📅 "+s.Words.Say("daily.name"), s.daily(), ""), s.races(), s.wins("⚔️ "+s.Words.Say("stats.duels"), s.tally(match.Duel), rating),
		s.wins("👥 "+s.Words.Say("stats.coop"), s.tally(match.Coop), ""), rung,
		s.wins("🧩 "+s.Words.Say("puzzle.daily"), dailyPuzzle, ""), s.puzzles(), s.trend(), s.losses())...)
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
	class, times, days := s.charted()
	card.Recent, card.RecentOf, card.RecentTrend = times, class.Level.Spec(), rollingMedians(times)
	for _, day := range days {
		card.RecentDates = append(card.RecentDates, day.Start())
	}
	for _, level := range append(engine.Levels(), engine.Custom) {
		row := render.CardLevel{Spec: level.Spec()}
		for _, board := range match.Boards() {
			tally := s.Career.Tally(match.Solo, level, board)
			if board == match.Think {
				tally.Best, tally.TapBest = 0, 0 // the bot did most of the work
			}
			addToRow(&row, tally)
		}
		if row.Games > 0 {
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

// charted gives the latest wins of the sort that the player last won, since times of different sorts do not compare.
func (s PlayerStats) charted() (class match.Class, times []time.Duration, days []match.Day) {
	class = s.Career.LastRanked
	t := s.Career.Tally(match.Solo, class.Level, class.Board)
	if class.Input == match.Tap {
		return class, t.TapRecent, t.TapDays
	}
	return class, t.Recent, t.Days
}

// medianOf is how many wins a rolling median takes in.
const medianOf = 5

// rollingMedians gives the median of each run of medianOf times, in order.
func rollingMedians(times []time.Duration) (medians []time.Duration) {
	for end := medianOf; end <= len(times); end++ {
		run := slices.Sorted(slices.Values(times[end-medianOf : end]))
		medians = append(medians, run[medianOf/2])
	}
	return medians
}

// trend compares the latest rolling median with the first that has a date.
func (s PlayerStats) trend() string {
	class, times, days := s.charted()
	medians := rollingMedians(times)
	dated := min(len(medians), len(days))
	if dated < 2 {
		return ""
	}
	return s.Words.Fill("stats.trend", locale.Args{
		"Title": levelAndKind(s.Words, class.Level, class.Board), "Wins": strconv.Itoa(medianOf), "Now": s.Words.Duration(medians[len(medians)-1]),
		"Then": s.Words.Duration(medians[len(medians)-dated]), "Date": shortDate(s.Words, days[len(days)-dated], match.DayOf(s.Now)),
	})
}

func (s PlayerStats) losses() string {
	keys := [...]string{match.Slip: "cause.slip", match.NeedlessGuess: "cause.needless", match.WrongFlag: "cause.wrong-flag", match.ForcedGuess: "cause.forced", match.Unjudged: "cause.unknown"}
	var causes []string
	total := 0
	for cause, key := range slices.Backward(keys[:]) {
		if count := s.Losses[match.Verdict(cause)]; count > 0 {
			causes, total = append(causes, s.Words.Plural(key, count, nil)), total+count
		}
	}
	if total == 0 {
		return ""
	}
	return s.Words.Plural("stats.losses", total, locale.Args{"Causes": phrases(causes...)})
}
