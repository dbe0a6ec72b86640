package storage

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

// playSample makes the history that each format's sample in testdata holds.
// It must not change, or it would no longer describe the older samples.
func (w *world) playSample() []*Game {
	games := w.everyKindOfGame()
	w.prefer(alice, everyPreference)
	must(w.t, failure(w.ReplaceBoard(games[0].ID, lobby, 5)))
	climb := match.Settings{Mode: match.Solo, Level: engine.Custom, Spec: mini.Spec, Board: match.Classic, Ladder: true, Rung: 2}
	for i := range match.Player(40) {
		by := Actor{Player: 1 + i, Name: fmt.Sprint("Player ", i), Channel: otherChannel}
		games = append(games, w.win(by, w.start(by, mini), time.Duration(1+i%7)*time.Second))
	}
	return append(games, w.win(bob, w.start(bob, climb), time.Second))
}

var keepSample = flag.Bool("keep-sample", false, "write the newest format's sample, if it has none")

func samplePath(format int) string { return fmt.Sprintf("testdata/format%d.db.gz", format) }

func TestEveryReleasedFormatOpensAndPlaysOn(t *testing.T) {
	fresh := newWorld(t)
	games := fresh.playSample()
	newest := len(migrations)
	_, err := os.Stat(samplePath(newest))
	switch missing := errors.Is(err, os.ErrNotExist); {
	case missing && !*keepSample:
		newest--
	case missing:
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		must(t, errors.Join(failure(packer.Write(readFile(t, fresh.backedUp()))), packer.Close()))
		must(t, os.WriteFile(samplePath(len(migrations)), packed.Bytes(), 0o644))
	}
	for format := 1; format <= newest; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			unpacker, err := gzip.NewReader(bytes.NewReader(readFile(t, samplePath(format))))
			must(t, err)
			data, err := io.ReadAll(unpacker)
			must(t, err)
			w := worldAt(t, fileOf(t, data))
			contents := fresh.contents()
			delete(contents, bucketNames[turnoutsBucket]) // an upgrade starts the counts afresh
			for name, pairs := range contents {
				if !slices.EqualFunc(w.contents()[name], pairs, func(a, b key) bool {
					if name == bucketNames[currentBucket] { // earlier releases stored no request before the game
						return bytes.Equal(a[:2*idSize], b[:2*idSize]) && a.lastID() == b.lastID()
					}
					if name == bucketNames[careersBucket] {
						return reflect.DeepEqual(certainPart(t, a), certainPart(t, b))
					}
					if name == bucketNames[profilesBucket] {
						return uncounted(t, a) == uncounted(t, b)
					}
					return bytes.Equal(a, b)
				}) {
					t.Errorf("the %s differ from what this release writes; a change of format needs a migration", name)
				}
			}
			for _, g := range games {
				wantGame(t, w.load(g.ID), g)
			}
			w.wantProfile(alice, Profile{Name: alice.Name, Locale: alice.Locale, Preferences: everyPreference})
			w.now = fresh.now
			daily := w.load(w.attempt(bob))
			same(t, "honours of the daily that was running", w.win(bob, daily, 0).Honours,
				match.Honours{PersonalBest: true, GlobalRank: 2, ServerRank: 2, Streak: 1})
		})
	}
}

// uncounted reads a profile's key and record, less the turnouts that it counts in.
func uncounted(t *testing.T, pair key) (profile Profile) {
	must(t, decode(pair[:idSize], pair[idSize:], profile.fields))
	profile.counted = countedIn{}
	return profile
}

// certainPart reads a career's key and record, less what an upgrade has to guess or do without.
func certainPart(t *testing.T, pair key) (career match.Career) {
	must(t, decode(pair[:idSize], pair[idSize:], careerFields(&career)))
	for i := range career.Tallies {
		tally := &career.Tallies[i]
		tally.LastWin, tally.Days, tally.TapDays = time.Time{}, nil, nil
		for j := range tally.Runs {
			tally.Runs[j].FirstClear, tally.Runs[j].LastClear = time.Time{}, time.Time{}
		}
	}
	return career
}
