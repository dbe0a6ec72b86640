// Package doctor tells a host whether the bot will work, and how to mend what
// will not. It changes nothing, and may run beside the bot.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/settings"
)

// Verdict is how a check went.
type Verdict string

const (
	// OK needs nothing done.
	OK Verdict = "ok"
	// Warning is worth mending, but the bot can work.
	Warning Verdict = "warn"
	// Failure means that the bot could not work.
	Failure Verdict = "FAIL"
)

// Finding is one line of the report. Unless all is well, Text ends with the fix.
type Finding struct {
	Verdict       Verdict
	Subject, Text string
}

// Setup is what the checks look at.
type Setup struct {
	settings.Settings
	// Running says that a bot has the database, and so presumably its ports too.
	Running bool
}

// Check looks at one part of a set-up. It gives nothing for a part that is switched off.
type Check func(context.Context, Setup) []Finding

// Run reads the settings, makes the checks of this machine and then the others,
// and prints each finding as it comes. It gives an error if any is a Failure.
func Run(ctx context.Context, getenv func(string) string, dotEnv string, out io.Writer, others ...Check) error {
	r := report{out: out, counts: map[Verdict]int{}}
	s, err := settings.Load(getenv, dotEnv)
	if err != nil {
		r.print(Finding{Failure, "settings", err.Error()})
		return errors.New("the bot could not start; mend the settings, then run this again for the other checks")
	}
	setup := Setup{s, backups.Folder{Database: s.Database, Dir: s.BackupDir}.InUse()}
	for _, check := range append([]Check{checkSettings, checkDataFolder, checkDatabase, checkBackups, checkLeftovers, checkMonitor}, others...) {
		findings := check(ctx, setup)
		if err := ctx.Err(); err != nil {
			return err
		}
		r.print(findings...)
	}
	return r.conclude()
}

type report struct {
	out    io.Writer
	counts map[Verdict]int
	err    error
}

func (r *report) print(findings ...Finding) {
	for _, f := range findings {
		r.counts[f.Verdict]++
		if _, err := fmt.Fprintf(r.out, "%-4s  %-15s %s\n", f.Verdict, f.Subject, strings.ReplaceAll(f.Text, "\n", "; ")); err != nil {
			r.err = err
		}
	}
}

func (r *report) conclude() error {
	switch {
	case r.err != nil:
		return r.err
	case r.counts[Failure] > 0:
		return fmt.Errorf("the bot could not work; mend each line marked %s", Failure)
	case r.counts[Warning] > 0:
		_, r.err = fmt.Fprintf(r.out, "The bot can work. Each line marked %s is worth mending.\n", Warning)
	default:
		_, r.err = fmt.Fprintln(r.out, "The bot can work.")
	}
	return r.err
}

func found(verdict Verdict, subject, format string, args ...any) []Finding {
	return []Finding{{verdict, subject, fmt.Sprintf(format, args...)}}
}
