//go:build unix

package main

import (
	"context"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/support/cli"
)

func TestEveryCommandHasHelpAndRefusesWrongUse(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	overview := m.succeed("--help")
	for _, name := range strings.Fields("demo analyze generate autoplay backup check version") {
		if !strings.Contains(overview, "\n  "+name+" ") {
			t.Errorf("the overview lacks %s", name)
		}
		if help := m.succeed(name, "--help"); !strings.HasPrefix(help, "Usage: minesweeper "+name) || help != m.succeed("help", name) {
			t.Errorf("%s --help prints %q", name, help)
		}
		m.fail(exitWrongUse, `-nonsense; see "minesweeper `+name+` --help"`, name, "--nonsense")
		m.fail(exitWrongUse, "unexpected argument", name, "one", "two")
	}
	for _, args := range [][]string{{"help"}, {"-h"}, {"help", "--help"}, {"help", "help"}} {
		if got := m.succeed(args...); got != overview {
			t.Errorf("%q prints %q", args, got)
		}
	}
	m.fail(exitWrongUse, "no such command", m.sim.Token())
	m.fail(exitWrongUse, "no such command", "--token="+m.sim.Token())
	if left, err := os.ReadDir(m.dir); len(left) > 0 || err != nil || len(m.sim.Requests()) > 0 {
		t.Errorf("that left the files %v (%v) and the requests %v", left, err, m.sim.Requests())
	}
}

func TestFailureExitsOne(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.fail(exitFailure, "absent.txt", "analyze", "absent.txt")
	m.fail(exitFailure, "minesweeper check: database absent.db: no such file", "check", "absent.db")
	m.fail(exitFailure, "minesweeper backup: database minesweeper.db: no such file", "backup")
}

func TestAnInterruptedCommandSaysSo(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var log strings.Builder
	status := run(ctx, []string{"autoplay"}, nil, cli.Streams{Out: io.Discard, Err: &log})
	if status != exitFailure || log.String() != "minesweeper autoplay: interrupted\n" {
		t.Errorf("it exits %d and says %q", status, &log)
	}
}

func TestVersion(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	if got := m.succeed("version"); !strings.Contains(got, runtime.Version()) || got != m.succeed("--version") {
		t.Errorf("got %q", got)
	}
}
