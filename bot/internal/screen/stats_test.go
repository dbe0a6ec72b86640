package screen

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

func TestTheFullestCareerFitsInAMessage(t *testing.T) {
	const long = 59 * time.Minute
	full := match.Tally{Games: 99_999, Wins: 99_999, Streak: 9_998, BestStreak: 9_999, FirstPlaces: 99_999}
	career := match.Career{Rung: 15, PuzzleRatings: slices.Repeat([]int{1000, 2400}, 25)}
	add := func(mode match.Mode, level engine.Level, board match.Board) {
		tally := full
		if tally.Mode, tally.Level, tally.Board = mode, level, board; mode.Rules().Ranked {
			tally.Best, tally.TapBest, tally.TooFast = long, long, 10*time.Second
		}
		if level == engine.Custom {
			tally.Best, tally.TapBest = 0, 0 // it never ranks
		}
		career.Tallies = append(career.Tallies, tally)
	}
	for _, level := range append(engine.Levels(), engine.Custom) {
		for _, board := range match.Boards() {
			add(match.Solo, level, board)
		}
	}
	for _, mode := range []match.Mode{match.Daily, match.Race, match.Duel, match.Coop, match.Puzzle, match.DailyPuzzle} {
		add(mode, "", "")
	}
	losses := map[match.Verdict]int{match.Slip: 6, match.NeedlessGuess: 6, match.WrongFlag: 6, match.ForcedGuess: 6, match.Unjudged: 6}
	for _, code := range []string{"en-US", "zh-CN"} {
		message, err := PlayerStats{Words: locale.For(code), Name: strings.Repeat("_", 32), Career: career, Rating: 2000, Losses: losses}.Message()
		if length := len(utf16.Encode([]rune(message.Content))); err != nil || length > 2000 || strings.Count(message.Content, "\n") < 16 {
			t.Errorf("%s takes %d characters (%v):\n%s", code, length, err, message.Content)
		}
	}
}

func TestAStreakAtItsLongestIsGivenOnce(t *testing.T) {
	stats := PlayerStats{Words: locale.For("en-US")}
	for want, streak := range map[string]int{"streak 3": 3, "streak 1 (longest 3)": 1} {
		if line := stats.wins("Duels", match.Tally{Games: 5, Wins: 4, Streak: streak, BestStreak: 3}, ""); !strings.HasSuffix(line, want) {
			t.Errorf("%q does not end in %q", line, want)
		}
	}
}
