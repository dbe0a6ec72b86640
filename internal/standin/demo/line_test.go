package demo

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestCommandsAreReadAsTyped(t *testing.T) {
	t.Parallel()
	w := startWorld(t)
	s := seat{w.players[0], w.games}
	for line, want := range map[string]string{
		"/Minesweeper Level:MINI Private:True":     "Mini",
		" ／ｍｉｎｅｓｗｅｅｐｅｒ\u3000columns：７\u3000rows:6": "7×6",
		"/minesweeper  beginner board:":            "Beginner",
		"/DUEL opponent:@player\u30003":            w.players[2].ID.String(),
	} {
		var reply discordsim.Reply
		var exchange *discordsim.Exchange
		todo, err := w.readCommand(s, line, nil)
		if err == nil {
			exchange, err = w.sim.Do(s.user, s.place, todo)
		}
		if err == nil {
			reply, err = exchange.Wait(t.Context())
		}
		if err != nil || !strings.Contains(reply.Message.Text(), want) {
			t.Errorf("%q was answered with %q (%v), want %q in it", line, reply.Message.Text(), err, want)
		}
	}
	for line, want := range map[string]string{
		"/":                                  "noCommand",
		"/nope":                              "noCommand",
		"/open":                              "missing",
		"/open cells:":                       "missing",
		"/help me":                           "noOption",
		"/minesweeper levle:mini":            "noOption",
		"/minesweeper rows:5 ROWS:6":         "twice",
		"/minesweeper level:huge":            "notAChoice",
		"/minesweeper coop:maybe":            "notAChoice",
		"/minesweeper rows:many":             "notANumber",
		"/minesweeper rows:1":                "tooSmall",
		"/minesweeper rows:1000":             "tooLarge",
		"/duel opponent:@Timekeeper":         "noUser",
		"/open " + strings.Repeat("a", 6001): "tooLong",
	} {
		if _, err := w.readCommand(s, line, nil); err == nil || asRefusal(err).Reason != want {
			t.Errorf("%.40q gave %v, want %s", line, err, want)
		}
	}
}

func TestEveryRefusalHasWordsInEachLanguage(t *testing.T) {
	words, err := pageFiles.ReadFile("web/js/words.js")
	if err != nil {
		t.Fatal(err)
	}
	for reason := range strings.FieldsSeq("noCommand noOption missing twice notAChoice notANumber tooSmall tooLarge tooLong noUser noForm gone noAnswer botOffline other") {
		if found := regexp.MustCompile(`\s`+reason+`: \(`).FindAll(words, -1); len(found) != bytes.Count(words, []byte(`ownName: "`)) {
			t.Errorf("%s is worded %d times, want once in each language", reason, len(found))
		}
	}
}
