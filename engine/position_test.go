package engine_test

import (
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestPositionIgnoresPastedMarkup(t *testing.T) {
	for _, text := range []string{
		"\x1b[32m3x2/1\x1b[0m\n\x1b[1;34m1\x1b[mF.\n...",
		"```\n3x2/1\n1F.\n...\n```",
		"```text\r\n3x2/1\r\n1F.\r\n...```",
		"```3x2/1\n1F.\n...```",
	} {
		v, err := engine.ParsePosition(text)
		must(t, err)
		wantRows(t, v, "1F. ...")
	}
}

func TestUnknownSymbolIsToldTheKnownOnes(t *testing.T) {
	const want = `line 3: B1 is '?', but a cell is one of "012345678.F*X!"`
	if _, err := engine.ParsePosition("```text\n2x2/1\n1?\n..\n```"); err == nil || err.Error() != want {
		t.Errorf("got %v; want %s", err, want)
	}
}
