package solvercli

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

const autoplayUsage = `Usage: minesweeper autoplay [--level L] [--games N] [--seed S] [--json]

Plays classic boards with the solver, on all cores, and reports how often it wins.
`

// Autoplay runs the autoplay subcommand.
func Autoplay(ctx context.Context, args []string, streams cli.Streams) error {
	flags := flag.NewFlagSet("autoplay", flag.ContinueOnError)
	levelName := flags.String("level", string(engine.Beginner), levelNames)
	games := flags.Int("games", 1000, "how many games")
	seed := flags.Uint64("seed", 0, "the same seed plays the same games (default random)")
	asJSON := flags.Bool("json", false, "print JSON")
	if _, err := cli.Parse(flags, autoplayUsage, args, 0, streams.Out); err != nil {
		return err
	}
	level, err := parseLevel(*levelName)
	if err != nil {
		return err
	}
	if *games < 1 {
		return cli.Usagef("--games is %d, but must be at least 1", *games)
	}
	progress := io.Discard
	if isTerminal(streams.Err) {
		progress = streams.Err
	}
	s := series{level: level, games: *games, seed: seedOrRandom(flags, *seed)}
	started := time.Now()
	if err := s.play(ctx, progress); err != nil {
		return err
	}
	return s.report(time.Since(started)).write(streams.Out, *asJSON)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// A series is a run of games and its running score.
type series struct {
	level engine.Level
	games int
	seed  uint64

	begun, played, wins atomic.Int64
}

func (s *series) play(ctx context.Context, progress io.Writer) error {
	workers, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error { return s.work(ctx) })
	}
	done := make(chan error)
	go func() { done <- workers.Wait() }()

	const wipeLine = "\r\x1b[K"
	defer fmt.Fprint(progress, wipeLine)
	ticker := time.NewTicker(time.Second / 4)
	defer ticker.Stop()
	for {
		fmt.Fprintf(progress, wipeLine+"%d of %d games, %d won", s.played.Load(), s.games, s.wins.Load())
		select {
		case err := <-done:
			return err
		case <-ticker.C:
		}
	}
}

func (s *series) work(ctx context.Context) error {
	for ctx.Err() == nil {
		number := int(s.begun.Add(1))
		if number > s.games {
			return nil
		}
		won, err := playGame(randomFor(s.seed, number), s.level.Spec())
		if err != nil {
			return fmt.Errorf("game %d of seed %d: %w", number, s.seed, err)
		}
		if s.played.Add(1); won {
			s.wins.Add(1)
		}
	}
	return ctx.Err()
}

type seriesReport struct {
	Level          engine.Level `json:"level"`
	Seed           uint64       `json:"seed"`
	Games          int          `json:"games"`
	Wins           int          `json:"wins"`
	WinRate        float64      `json:"win_rate"`
	Interval       [2]float64   `json:"confidence_interval"`
	GamesPerSecond float64      `json:"games_per_second"`
}

func (s *series) report(elapsed time.Duration) seriesReport {
	games, wins := int(s.played.Load()), int(s.wins.Load())
	return seriesReport{
		Level: s.level, Seed: s.seed, Games: games, Wins: wins,
		WinRate:        float64(wins) / float64(games),
		Interval:       wilsonInterval(wins, games),
		GamesPerSecond: math.Round(float64(games) / max(elapsed, time.Microsecond).Seconds()),
	}
}

// wilsonInterval is a 95% confidence interval that stays sound for few games
// and for rates near 0 or 1.
func wilsonInterval(wins, games int) [2]float64 {
	const z = 1.959964
	won, n := float64(wins), float64(games)
	centre := (won + z*z/2) / (n + z*z)
	spread := z / (n + z*z) * math.Sqrt(won*(n-won)/n+z*z/4)
	return [2]float64{max(min(centre-spread, won/n), 0), min(max(centre+spread, won/n), 1)}
}

func (r seriesReport) write(out io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(r)
	}
	_, err := fmt.Fprintf(out, "Level: %s\nSeed: %d\nGames: %d (%.0f a second)\nWins: %d (%.2f%%)\n95%% confidence interval: %.2f%% to %.2f%%\n",
		r.Level, r.Seed, r.Games, r.GamesPerSecond, r.Wins, 100*r.WinRate, 100*r.Interval[0], 100*r.Interval[1])
	return err
}
