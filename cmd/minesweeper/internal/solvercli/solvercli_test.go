package solvercli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/internal/support/cli"
)

var subcommands = map[string]func(context.Context, []string, cli.Streams) error{
	"analyze": Analyze, "generate": Generate, "autoplay": Autoplay,
}

// run runs a command line, followed by arguments that may hold spaces.
func run(ctx context.Context, stdin, line string, more ...string) (stdout string, err error) {
	var out, diagnostics strings.Builder
	args := append(strings.Fields(line), more...)
	err = subcommands[args[0]](ctx, args[1:], cli.Streams{In: strings.NewReader(stdin), Out: &out, Err: &diagnostics})
	if diagnostics.Len() > 0 {
		err = errors.New("wrote to a standard error that is no terminal: " + diagnostics.String())
	}
	return out.String(), err
}

func output(t *testing.T, stdin, line string, more ...string) string {
	t.Helper()
	out, err := run(t.Context(), stdin, line, more...)
	must(t, err)
	return out
}

func decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), &value))
	return value
}

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

// isWrongUse tells exit status 2 from 1.
func isWrongUse(err error) bool {
	_, wrongUse := errors.AsType[cli.UsageError](err)
	return wrongUse
}

func TestHelpNamesEveryFlag(t *testing.T) {
	for name, flags := range map[string]string{
		"analyze": "json png", "generate": "level columns rows mines count seed json", "autoplay": "level games seed json",
	} {
		out, err := run(t.Context(), "", name+" --help")
		if !errors.Is(err, flag.ErrHelp) || !strings.HasPrefix(out, "Usage: minesweeper "+name) {
			t.Errorf("%s: %v, after\n%s", name, err, out)
		}
		for _, f := range strings.Fields(flags) {
			if !strings.Contains(out, "--"+f) {
				t.Errorf("%s --help lacks --%s", name, f)
			}
		}
	}
}

func TestWrongUse(t *testing.T) {
	for line, want := range map[string]string{
		"analyze --odds":                           "-odds",
		"analyze a.txt b.txt":                      `unexpected argument "b.txt"`,
		"analyze --png":                            "needs an argument",
		"analyze --png=":                           "--png needs a file name",
		"generate expert":                          `unexpected argument "expert"`,
		"generate --level custom":                  `unknown level "custom": choose mini,`,
		"generate --level expert --mines 5":        "either --level, or",
		"generate --columns 9":                     "also needs --rows and --mines",
		"generate --columns 31 --rows 9 --mines 5": "2 to 30 columns",
		"generate --columns 9 --rows 9 --mines 81": "takes 1 to 80",
		"generate --count 0":                       "--count is 0",
		"generate --seed abc":                      `"abc" for flag -seed`,
		"autoplay --level hard":                    `unknown level "hard"`,
		"autoplay --games -1":                      "--games is -1",
	} {
		if out, err := run(t.Context(), "", line); !isWrongUse(err) || !strings.Contains(err.Error(), want) || out != "" {
			t.Errorf("%s: got %v after %q; want wrong use, %q", line, err, out, want)
		}
	}
}

func TestInterruptionStopsLongRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, line := range []string{"generate --count 1000000000", "autoplay --games 1000000000"} {
		if out, err := run(ctx, "", line); !errors.Is(err, context.Canceled) || out != "" {
			t.Errorf("%s: got %v after %q", line, err, out)
		}
	}
}
